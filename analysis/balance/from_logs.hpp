#pragma once

#include "analysis/balance/comparison.hpp"

namespace fairylab {

/// Compares one contender for each variant and each set of settings, in the order met, pooling seeds.
/// With `games_a_run`, only that many games from the start of each run count.
Comparison balance_from_logs(std::span<const Path> logs, Monitor& monitor,
                             std::optional<std::uint64_t> games_a_run = {});

}  // namespace fairylab
