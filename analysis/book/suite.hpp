#pragma once

#include "engine/board/game.hpp"
#include "engine/eval/weights.hpp"
#include "support/monitor.hpp"

namespace fairylab {

/// A range of White's score, in centipawns.
struct ScoreWindow {
    int low;
    int high;

    [[nodiscard]] int distance_of(int score) const { return std::max({low - score, score - high, 0}); }
};

inline constexpr ScoreWindow kBalancedWindow{-25, 25};

struct SuitePlan {
    Weights weights;
    ScoreWindow window;
    std::uint64_t positions;
    int plies;
    std::uint64_t nodes;  ///< for the search that accepts or rejects a position
    std::uint64_t seed;
};

struct SuiteOpening {
    std::vector<Move> moves;
    int white_score;
};

struct Suite {
    std::vector<SuiteOpening> openings;
    std::uint64_t candidates = 0;
};

/// Finds distinct, quiet positions within the window. It stops early, and says why, if they are too rare.
Suite make_suite(const SuitePlan& plan, Monitor& monitor);

/// Finds by play the window in which White scores 70 to 75%. The score alone cannot tell, as choosing by it
/// favours openings that the evaluation overrates. The plan's own window and size are not used.
ScoreWindow unbalanced_window(SuitePlan plan, Monitor& monitor);

enum class SuiteFormat : std::uint8_t { Epd, Pgn };

/// Chooses the format by the file's extension.
SuiteFormat suite_format_of(const Path& name);

std::string suite_text(const VariantPtr& variant, const Suite& suite, SuiteFormat format);

}  // namespace fairylab
