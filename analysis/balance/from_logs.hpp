#pragma once

#include "analysis/balance/comparison.hpp"

namespace fairylab {

/// One contender for each variant and each way of playing it, in the order met. Seeds are pooled.
/// With `games_a_run`, only the first so many of each run count.
Comparison balance_from_logs(std::span<const Path> logs, Monitor& monitor,
                             std::optional<std::uint64_t> games_a_run = {});

}  // namespace fairylab
