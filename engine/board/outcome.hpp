#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/variant/rules.hpp"

namespace fairylab {

/// Its value is White's score in half points.
enum class Result : std::uint8_t { BlackWins, Draw, WhiteWins };

constexpr Result win_for(Color color) {
    return color == Color::White ? Result::WhiteWins : Result::BlackWins;
}
constexpr int half_points(Result result, Color color) {
    return color == Color::White ? index(result) : 2 - index(result);
}
constexpr double white_score(Result result) {
    return index(result) / 2.0;
}
constexpr std::string_view name_of(Result result) {
    return std::array{"0-1", "1/2-1/2", "1-0"}[index(result)];
}

/// The result of a game whose value for `color` is `value`.
constexpr Result result_of(GameValue value, Color color) {
    return value == GameValue::Draw ? Result::Draw : win_for(value == GameValue::Win ? color : !color);
}

enum class Ending : std::uint8_t {
    Checkmate,
    Stalemate,
    Repetition,
    MoveLimit,
    InsufficientMaterial,
    PerpetualCheck,
    DropMate,
    Extinction,
    Flag,
    Checks,
    Connection,
    Castling,
    FullBoard,
    Passes,
    FacingKings,
    Counting,
    PerpetualChase,
    Shuffling,
    ForbiddenMate
};

struct EndingNames {
    std::string_view in_logs;
    std::string_view option;   ///< the option that decides it, or "" if none does
    std::string_view words{};  ///< a player's words, where they are not those of the logs
};

/// In the order of the enumerators.
inline constexpr std::array<EndingNames, 19> kEndingNames{{
    {"checkmate", "checkmateValue"},
    {"stalemate", "stalemateValue"},
    {"repetition", "nFoldRule"},
    {"move-limit", "nMoveRule", "the move limit"},
    {"insufficient-material", ""},
    {"perpetual-check", "perpetualCheckIllegal"},
    {"pawn-drop-mate", "shogiPawnDropMateIllegal", "a forbidden pawn-drop mate"},
    {"extinction", "extinctionValue"},
    {"flag", "flagRegion", "reaching the goal"},
    {"check-count", "checkCounting", "the count of checks"},
    {"connection", "connectValue"},
    {"castling", "castlingWins", "the race to castle"},
    {"full-board", "adjudicateFullBoard", "a full board"},
    {"passes", "pass", "two passes in a row"},
    {"facing-kings", "bikjangRule"},
    {"counting", "countingRule", "the counting rule"},
    {"perpetual-chase", "chasingRule"},
    {"move-repetition", "moveRepetitionIllegal", "repeating a move"},
    {"forbidden-mate", "shatarMateRule", "a mate that does not count"},
}};

inline constexpr auto kEndings = [] {
    std::array<Ending, kEndingNames.size()> endings{};
    for (std::size_t i = 0; i < endings.size(); ++i) endings[i] = static_cast<Ending>(i);
    return endings;
}();

/// The name that game logs use.
constexpr std::string_view name_of(Ending ending) {
    return kEndingNames[index(ending)].in_logs;
}

/// A log's termination in a player's words, to follow "by".
inline std::string ending_words(std::string_view termination) {
    for (const EndingNames& names : kEndingNames) {
        if (names.in_logs == termination && !names.words.empty()) return std::string(names.words);
    }
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kWords{
        {{"adjudicated-win", "an adjudicated win"},
         {"adjudicated-draw", "an adjudicated draw"},
         {"adjudicated-table", "a table of endings"},
         {"adjudicated-length", "sheer length"},
         {"adjudicated-crash", "a crash"},
         {"adjudicated-time", "time"},
         {"adjudicated-illegal-move", "an illegal move"}}};
    for (const auto& [name, words] : kWords) {
        if (name == termination) return std::string(words);
    }
    std::string words(termination);
    std::ranges::replace(words, '-', ' ');
    return words;
}

/// The option that decides this ending, or "" if none does.
constexpr std::string_view option_of(Ending ending) {
    return kEndingNames[index(ending)].option;
}

struct Outcome {
    Result result;
    Ending ending;

    bool operator==(const Outcome&) const = default;
};

/// As in "White wins by checkmate".
inline std::string outcome_words(Outcome outcome) {
    return std::array{"Black wins by ", "A draw by ", "White wins by "}[index(outcome.result)] +
           ending_words(name_of(outcome.ending));
}

}  // namespace fairylab
