#pragma once

#include "analysis/balance/comparison.hpp"

// Text that the reports of `balance` and `batch` share.
namespace fairylab::cli {

std::string title_of(Measure measure);
std::string measure_text(Measure measure, const Finding& finding);

/// A difference with its sign, and a star if it is clear.
std::string claim_text(Measure measure, const Claim& claim);

/// Says whether the differences between variants hold at every budget. Empty if there is only one budget.
std::string orderings_text(const Comparison& comparison);

/// Explains the stars. Empty if nothing is compared.
std::string stars_text(const Comparison& comparison);

}  // namespace fairylab::cli
