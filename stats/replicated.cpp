#include "stats/replicated.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

namespace fairylab {
namespace {

double margin_of(const Uncertainty& uncertainty) {
    return student_975(uncertainty.degrees_of_freedom) * std::sqrt(uncertainty.variance);
}

double tails_beyond(double distance, const Uncertainty& uncertainty) {
    if (distance <= 0) return 1;
    if (uncertainty.variance <= 0) return 0;
    const boost::math::students_t student(uncertainty.degrees_of_freedom);
    return 2 * cdf(student, -distance / std::sqrt(uncertainty.variance));
}

Estimate widened(const Estimate& estimate, double margin) {
    return {estimate.value, std::min(estimate.low, estimate.value - margin),
            std::max(estimate.high, estimate.value + margin)};
}

class UncertaintySum {
public:
    void add(double factor, const Uncertainty& part) {
        const double variance = factor * factor * part.variance;
        variance_ += variance;
        unsteadiness_ += variance * variance / part.degrees_of_freedom;
    }

    [[nodiscard]] Uncertainty total() const {
        return {variance_, unsteadiness_ > 0 ? variance_ * variance_ / unsteadiness_ : 1};
    }

private:
    double variance_ = 0;
    double unsteadiness_ = 0;
};

}  // namespace

std::optional<double> Measured::p_value() const {
    if (!finding.estimate) return std::nullopt;
    const double distance = std::abs(finding.estimate->value);
    return std::max(tails_beyond(distance, by_group),
                    tails_beyond(distance, by_replicate.value_or(by_group)));
}

void ReplicatedMean::add(std::uint64_t replicate, std::uint64_t group, double total, double count) {
    if (count <= 0) return;
    groups_.add(group, total, count);
    replicates_.add(replicate, total, count);
}

Measured ReplicatedMean::mean() const {
    const Finding mean = groups_.mean();
    if (!mean.estimate) return {mean};
    // A sample of n groups with no spread may still have missed an outcome of frequency 3/n.
    return with_replicates(widened(*mean.estimate, 3 / groups_.groups()),
                           std::numeric_limits<double>::infinity());
}

Measured ReplicatedMean::share() const {
    const Finding share = groups_.share();
    return share.estimate ? with_replicates(*share.estimate, 1) : Measured{share};
}

Measured ReplicatedMean::with_replicates(Estimate estimate, double highest) const {
    Measured measured;
    // The interval keeps a width where the sample's own variance is zero.
    const double degrees = groups_.groups() - 1;
    measured.by_group = {
        std::max(groups_.variance_of_mean(), std::pow(estimate.half_width() / student_975(degrees), 2)),
        degrees};
    if (replicates_.groups() > 1) {
        measured.by_replicate = {replicates_.variance_of_mean(), replicates_.groups() - 1};
        estimate = widened(estimate, margin_of(*measured.by_replicate));
    }
    measured.finding = {
        Estimate{estimate.value, std::max(estimate.low, 0.0), std::min(estimate.high, highest)}};
    return measured;
}

Measured weighted_sum(std::span<const Summand> summands) {
    double value = 0;
    UncertaintySum by_group;
    UncertaintySum by_replicate;
    for (const auto& [factor, measured] : summands) {
        if (!measured->finding.estimate) return *measured;
        value += factor * measured->finding.estimate->value;
        by_group.add(factor, measured->by_group);
        by_replicate.add(factor, measured->by_replicate.value_or(measured->by_group));
    }
    const double margin = std::max(margin_of(by_group.total()), margin_of(by_replicate.total()));
    return {{Estimate{value, value - margin, value + margin}}, by_group.total(), by_replicate.total()};
}

std::vector<double> holm_adjusted(std::span<const double> p_values) {
    std::vector<std::size_t> order(p_values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return p_values[i]; });
    std::vector<double> adjusted(p_values.size());
    std::size_t left = p_values.size();
    double so_far = 0;
    for (const std::size_t i : order) {
        so_far = std::max(so_far, static_cast<double>(left--) * p_values[i]);
        adjusted[i] = std::min(so_far, 1.0);
    }
    return adjusted;
}

}  // namespace fairylab
