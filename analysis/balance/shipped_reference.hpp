#pragma once

#include "analysis/balance/comparison.hpp"

namespace fairylab {

/// Chess, to put beside a game that was played at these budgets. It is from the shipped measurement at the
/// budget nearest to each, which has more games than a study could spare.
Contender shipped_reference(std::span<const Balance> budgets);

}  // namespace fairylab
