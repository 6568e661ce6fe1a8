#pragma once

#include "analysis/balance/balance.hpp"

namespace fairylab {

/// Adds the faults and notes that the starting array shows, and the faults that each budget's games do.
void find_faults(const VariantPtr& variant, std::span<Balance> budgets);

}  // namespace fairylab
