#pragma once

#include <span>
#include <vector>

#include "stats/estimate.hpp"

namespace fairylab {

/// Takes each quantity's estimates by independent replicates, and says how many times wider its pooled
/// interval must be to hold their luck. That is 1 where they differ by no more than their own errors explain.
std::vector<double> widenings_for_luck(std::span<const std::vector<Estimate>> quantities);

/// The same estimate, with both margins so many times as wide.
Finding widened_by(Finding finding, double factor);

/// The interval that holds together with those of so many findings, by Bonferroni's rule.
Finding widened_among(const Finding& finding, std::size_t findings);

}  // namespace fairylab
