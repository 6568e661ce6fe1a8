#include "stats/replicate_luck.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/normal.hpp>

namespace fairylab {
namespace {

/// Cochran's Q, which is near its degrees of freedom if the estimates share one truth.
struct Scatter {
    double squares = 0;
    double freedom = 0;
};

Scatter scatter_of(std::span<const Estimate> estimates) {
    double weights = 0;
    double total = 0;
    double squares = 0;
    for (const Estimate& estimate : estimates) {
        if (estimate.half_width() <= 0) return {};
        const double weight = std::pow(kNormal975 / estimate.half_width(), 2);
        weights += weight;
        total += weight * estimate.value;
        squares += weight * estimate.value * estimate.value;
    }
    if (estimates.size() < 2) return {};
    return {squares - total * total / weights, static_cast<double>(estimates.size()) - 1};
}

}  // namespace

std::vector<double> widenings_for_luck(std::span<const std::vector<Estimate>> quantities) {
    // A few replicates tell little of one quantity's luck, so the others' counts as this many more.
    constexpr double kBorrowedFreedom = 4;
    Scatter all;
    for (const std::vector<Estimate>& estimates : quantities) {
        const Scatter own = scatter_of(estimates);
        all = {all.squares + own.squares, all.freedom + own.freedom};
    }
    std::vector<double> factors(quantities.size(), 1);
    for (std::size_t i = 0; all.freedom > 0 && i < quantities.size(); ++i) {
        const Scatter own = scatter_of(quantities[i]);
        const double ratio =
            (own.squares + kBorrowedFreedom * all.squares / all.freedom) / (own.freedom + kBorrowedFreedom);
        // The excess is itself uncertain, so it gets Student's margin.
        const double caution =
            student_975(std::min(own.freedom + kBorrowedFreedom, all.freedom)) / kNormal975;
        factors[i] = std::sqrt(1 + std::max(ratio - 1, 0.0) * caution * caution);
    }
    return factors;
}

Finding widened_by(Finding finding, double factor) {
    if (!finding.estimate || factor == 1) return finding;
    const auto [value, low, high] = *finding.estimate;
    return {Estimate{value, value - factor * (value - low), value + factor * (high - value)}};
}

Finding widened_among(const Finding& finding, std::size_t findings) {
    if (findings < 2) return finding;
    return widened_by(
        finding, quantile(boost::math::normal(), 1 - 0.025 / static_cast<double>(findings)) / kNormal975);
}

}  // namespace fairylab
