#pragma once

#include "analysis/balance/comparison.hpp"

/// What both ways of printing a comparison say alike.
namespace fairylab::cli {

std::string title_of(Measure measure);
std::string measure_text(Measure measure, const Finding& finding);

/// With its sign, and a star if it is clear.
std::string claim_text(Measure measure, const Claim& claim);

/// Whether the differences between variants hold at every budget. Empty if there is only one.
std::string orderings_text(const Comparison& comparison);

/// What the stars mean. Empty if nothing is compared.
std::string stars_text(const Comparison& comparison);

}  // namespace fairylab::cli
