#pragma once

#include "analysis/balance/comparison.hpp"

namespace fairylab {

/// One contender for each variant and each way of playing it, in the order met. Seeds are pooled.
Comparison balance_from_logs(std::span<const Path> logs, Monitor& monitor);

}  // namespace fairylab
