#pragma once

#include "analysis/balance/balance.hpp"

namespace fairylab {

/// Adds the faults that the starting array shows, and those that each budget's games do.
void find_faults(const VariantPtr& variant, std::span<Balance> budgets);

}  // namespace fairylab
