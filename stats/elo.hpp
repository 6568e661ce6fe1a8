#pragma once

#include <cstdint>
#include <span>

#include "stats/estimate.hpp"

namespace fairylab {

/// How many independent trials ended each way, from worst to best at even steps: three counts for
/// games, or five for pairs of games.
using Counts = std::span<const std::uint64_t>;

double elo_of_score(double score);

/// Normalised Elo counts a lead in standard deviations of one game, so that it does not shrink as draws
/// grow. This many stand for one deviation of a trial with that many outcomes.
double normalised_elo_per_deviation(std::size_t outcomes);

Finding estimate_normalised_elo(Counts counts);

/// The likelihood of superiority (LOS), by the normal approximation. Empty if every trial ended alike.
std::optional<double> chance_of_superiority(Counts counts);

/// After a clean sweep the interval is unbounded on one side, and the value is that of one more
/// trial ending level.
Finding estimate_elo(Counts counts);

}  // namespace fairylab
