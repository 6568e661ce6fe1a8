#pragma once

#include <cstdint>
#include <map>

#include "stats/estimate.hpp"

namespace fairylab {

/// The mean of observations that are independent only between groups.
class GroupedMean {
public:
    /// `total` is the sum of `count` observations.
    void add(std::uint64_t group, double total, double count = 1);

    /// The mean, with Student's interval.
    [[nodiscard]] Finding mean() const;

    /// The mean of observations from 0 to 1, with an interval that stays in that range.
    [[nodiscard]] Finding share() const;

    [[nodiscard]] double groups() const { return static_cast<double>(groups_.size()); }

    /// This needs at least two groups.
    [[nodiscard]] double variance_of_mean() const;

private:
    struct Sum {
        double total = 0;
        double count = 0;
    };

    std::map<std::uint64_t, Sum> groups_;
    Sum all_;
};

/// The interval for the mean of two or more independent `groups`, each from 0 to 1. It is Wilson's at the
/// effective sample size, which stays in that range and keeps a width when every group is the same.
Estimate share_interval(double mean, double variance_of_mean, double groups);

Estimate wilson_interval(double share, double trials, double quantile = kNormal975);

}  // namespace fairylab
