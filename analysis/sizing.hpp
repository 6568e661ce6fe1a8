#pragma once

#include "analysis/effort.hpp"
#include "engine/eval/weights.hpp"

/// Fits a laddered effort to a game. The cost is reckoned from a few games' work and never read from a clock,
/// so the counts are the same on every machine.
namespace fairylab {

/// Fewer games where they are slower than those of chess, so that an effort costs about the same in any game.
Effort fitted_to_game(Effort effort, const Weights& first_weights);

/// Fewer games for the values where the pieces are few or weak, as their points then have less error.
Effort fitted_to_army(Effort effort, const Rules& rules);

/// The highest rungs go if they would have too few games to tell anything, but two always stay.
std::vector<Rung> scaled_rungs(std::vector<Rung> rungs, double factor);

/// The effort of a study that takes about this much processor time.
Effort effort_for_minutes(double minutes, const Weights& first_weights);

/// Whether a study with timed training of these seconds, or 0 for rounds of games, can hope to better the
/// weights.
bool is_worth_training(const Weights& first_weights, int seconds);

}  // namespace fairylab
