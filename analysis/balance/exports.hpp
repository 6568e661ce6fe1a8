#pragma once

#include "analysis/balance/comparison.hpp"

namespace fairylab {

Json to_json(const Comparison& comparison);

/// A variant for which there is no answer, and why.
struct Casualty {
    Standing standing;
    std::string cause;
};

/// A row for each listed variant and budget, casualties too, and a column for each swept option.
std::string comparison_csv(const Comparison& comparison, std::span<const Casualty> casualties,
                           std::span<const std::uint64_t> budgets);

}  // namespace fairylab
