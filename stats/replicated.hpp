#pragma once

#include <span>
#include <vector>

#include "stats/grouped_mean.hpp"

namespace fairylab {

struct Uncertainty {
    double variance = 0;
    double degrees_of_freedom = 1;
};

/// A finding with its errors kept apart, so that it can be summed with others and tested.
///
/// Replicates may differ by more than their groups explain, but a few of them tell that roughly. So the
/// interval is the wider of the two, and the p-value the larger.
struct Measured {
    Finding finding;
    Uncertainty by_group{};
    std::optional<Uncertainty> by_replicate{};

    static Measured unknown(std::string why) { return {Finding::unknown(std::move(why))}; }

    /// Tests against a true value of zero. Empty if the finding is unknown.
    [[nodiscard]] std::optional<double> p_value() const;
};

/// The mean of observations that are never negative. They come in independent groups, and the groups
/// in independent replicates.
class ReplicatedMean {
public:
    /// `total` is the sum of `count` observations. No group is in two replicates.
    void add(std::uint64_t replicate, std::uint64_t group, double total, double count = 1);

    /// The mean of observations on the scale of whole numbers, such as game lengths.
    [[nodiscard]] Measured mean() const;

    /// The mean of observations from 0 to 1.
    [[nodiscard]] Measured share() const;

private:
    [[nodiscard]] Measured with_replicates(Estimate estimate, double highest) const;

    GroupedMean groups_;
    GroupedMean replicates_;
};

struct Summand {
    double factor;
    const Measured* measured;
};

/// Sums independent findings, with Welch and Satterthwaite's degrees of freedom.
Measured weighted_sum(std::span<const Summand> summands);

/// Holm's adjustment. If those below a level are rejected, the chance of any false alarm is at most that.
std::vector<double> holm_adjusted(std::span<const double> p_values);

}  // namespace fairylab
