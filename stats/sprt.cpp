#include "stats/sprt.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <valarray>

namespace fairylab {
namespace {

using PerOutcome = std::valarray<double>;

/// The distribution that makes `observed` likeliest, among those under which `constraint` has mean zero.
PerOutcome likeliest_with_zero_mean(const PerOutcome& observed, const PerOutcome& constraint) {
    // It is observed / (1 + x * constraint) for the one x at which the mean, which falls with x, is zero.
    double low = -1 / constraint.max();
    double high = -1 / constraint.min();
    for (int halving = 0; halving < 60; ++halving) {
        const double x = (low + high) / 2;
        (PerOutcome(observed * constraint / (1 + x * constraint)).sum() > 0 ? low : high) = x;
    }
    return observed / (1 + (low + high) / 2 * constraint);
}

PerOutcome likeliest(const PerOutcome& observed, double elo, Sprt::Scale scale) {
    PerOutcome scores(observed.size());
    std::iota(std::begin(scores), std::end(scores), 0.0);
    scores /= scores.max();
    if (scale == Sprt::Scale::Logistic)
        return likeliest_with_zero_mean(observed, scores - 1 / (1 + std::pow(10, -elo / 400)));

    // This constraint involves the distribution's own spread, so it is linearised and solved again.
    const double lead = elo / normalised_elo_per_deviation(observed.size());
    PerOutcome fitted(1.0 / static_cast<double>(observed.size()), observed.size());
    for (int round = 0; round < 20; ++round) {
        const PerOutcome gaps = scores - PerOutcome(fitted * scores).sum();
        const double variance = PerOutcome(fitted * gaps * gaps).sum();
        const PerOutcome constraint =
            scores - 0.5 - lead * std::sqrt(variance) / 2 * (1 + gaps * gaps / variance);
        if (constraint.min() >= 0 || constraint.max() <= 0) break;
        fitted = likeliest_with_zero_mean(observed, constraint);
    }
    return fitted;
}

}  // namespace

double Sprt::log_likelihood_ratio(Counts counts) const {
    constexpr double kUnseen = 1e-3;  // keeps every outcome possible
    PerOutcome seen(counts.size());
    std::ranges::transform(counts, std::begin(seen), [&](std::uint64_t count) {
        return std::max(static_cast<double>(count), kUnseen);
    });
    const PerOutcome observed = seen / seen.sum();
    return PerOutcome(seen * std::log(likeliest(observed, upper, scale) / likeliest(observed, lower, scale)))
        .sum();
}

Sprt::Decision Sprt::decision(Counts counts) const {
    const double ratio = log_likelihood_ratio(counts);
    return ratio >= kBound ? Decision::Upper : ratio <= -kBound ? Decision::Lower : Decision::Undecided;
}

}  // namespace fairylab
