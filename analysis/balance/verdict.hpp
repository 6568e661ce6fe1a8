#pragma once

#include "analysis/balance/comparison.hpp"
#include "stats/trend.hpp"

namespace fairylab {

enum class Fairness : std::uint8_t { Fair, FavoursWhite, FavoursBlack, Undecided };

/// The name that JSON and CSV use.
constexpr const char* name_of(Fairness fairness) {
    return std::array{"fair", "favours-white", "favours-black", "undecided"}[index(fairness)];
}

/// A game is fair if the whole interval of White's score is this near to a half, and unfair if none of it is.
inline constexpr double kFairEdge = 0.1;

/// How far one side leads among the decided games, so that draws cannot make a game look fair.
enum class Grade : std::uint8_t { Even, SlightEdge, Edge, Unfair, Unclear };

constexpr const char* name_of(Grade grade) {
    return std::array{"even", "slight-edge", "edge", "unfair", "unclear"}[index(grade)];
}

struct Verdict {
    Fairness fairness;
    std::vector<std::string> sentences;
};

struct GradedVerdict : Verdict {
    Grade grade = Grade::Unclear;
    std::optional<Color> favoured{};
    std::string headline{};  ///< the first sentences, which say who is ahead
};

Verdict verdict_on(const Comparison& comparison, std::size_t contender, std::size_t budget);
GradedVerdict graded_verdict_on(const Comparison& comparison, std::size_t contender, std::size_t budget);

/// With the budget that is shown of it, where that is only the nearest that is known.
std::string reference_name(const Contender& reference, const Balance& shown, const Balance& beside);

inline constexpr std::array kTrendMeasures{Measure::WhiteScore, Measure::DrawRate};

/// What more search does to one of those, from the changes between the lowest budget and the highest.
Trend trend_of(const Claims& changes, Measure measure);

/// The same in words. It is empty for a contender with one budget.
std::string trend_sentence(const Comparison& comparison, std::size_t contender);

/// Marks games that cannot show fairness. Each flaw completes the sentence "these games ...".
void withhold_verdict(Balance& balance, const std::vector<std::string>& flaws, bool has_other_openings);

}  // namespace fairylab
