#pragma once

// Many games at once, on every thread of the current TBB arena, and weights that are tuned to them.
// A Monitor, if there is one, hears of progress and warnings, and may stop the work, which then throws
// Interrupted.

#include "fairylab/variant.hpp"
#include "selfplay/runs/match.hpp"
#include "tuner/texel/tuner.hpp"

namespace fairylab {

/// The same plan gives the same games on any machine.
struct GamesPlan {
    VariantPtr variant;
    std::uint64_t games = 0;
    std::uint64_t nodes = kDefaultNodes;  ///< for each move
    std::uint64_t seed = kDefaultSeed;
    std::optional<Weights> weights{};  ///< nothing for the default ones
    std::optional<Path> log{};  ///< keeps the games, so that a later call plays only those that it lacks
};

/// The engine plays itself. The purpose decides how games open and whether they are adjudicated.
/// `on_game` sees every game in order, one at a time.
RunTotals play_games(const GamesPlan& plan, Purpose purpose,
                     const std::function<void(const GameRecord&)>& on_game = {}, Monitor* monitor = nullptr);

/// The score of the plan's weights against the opponent's. Each opening is played with both colours.
MatchScore play_against(const GamesPlan& plan, const Weights& opponent, Monitor* monitor = nullptr);

/// Fits the evaluation to game logs, PGN or labelled positions, and shrinks it towards `start`.
Tuning tune_weights(const Weights& start, const std::vector<Path>& files, Monitor* monitor = nullptr);

}  // namespace fairylab
