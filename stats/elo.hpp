#pragma once

#include <cstdint>
#include <span>

#include "stats/estimate.hpp"

namespace fairylab {

/// How many independent trials ended each way, from worst to best at even steps: three counts for
/// games, or five for pairs of games.
using Counts = std::span<const std::uint64_t>;

double elo_of_score(double score);

/// After a clean sweep the interval is unbounded on one side, and the value is that of one more
/// trial ending level.
Finding estimate_elo(Counts counts);

}  // namespace fairylab
