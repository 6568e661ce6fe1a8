#include "stats/elo.hpp"

#include <algorithm>
#include <cmath>

#include "stats/grouped_mean.hpp"

namespace fairylab {
namespace {

struct Moments {
    double trials = 0;
    double mean = 0;
    double variance = 0;
};

double score_at(Counts counts, std::size_t i) {
    return static_cast<double>(i) / static_cast<double>(counts.size() - 1);
}

Moments moments_of(Counts counts) {
    Moments moments;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        moments.trials += static_cast<double>(counts[i]);
        moments.mean += static_cast<double>(counts[i]) * score_at(counts, i);
    }
    moments.mean /= std::max(moments.trials, 1.0);
    for (std::size_t i = 0; i < counts.size(); ++i) {
        moments.variance += static_cast<double>(counts[i]) * std::pow(score_at(counts, i) - moments.mean, 2);
    }
    moments.variance /= std::max(moments.trials, 1.0);
    return moments;
}

/// The normal interval, as engine testers publish it, wherever the sample is large enough for it.
Estimate score_interval(Counts counts) {
    constexpr double kEnough = 30;
    const auto [trials, mean, variance] = moments_of(counts);
    const double unusual = trials - static_cast<double>(*std::ranges::max_element(counts));
    if (unusual >= kEnough && trials * std::min(mean, 1 - mean) >= kEnough) {
        const double margin = kNormal975 * std::sqrt(variance / trials);
        return {mean, mean - margin, mean + margin};
    }
    // One imagined trial with the widest possible spread guards against a sample that shows too little.
    const double widest = mean * (1 - mean);
    const double effective =
        widest > 0 ? trials * widest * (trials + 1) / (trials * variance + widest) : trials;
    return wilson_interval(mean, effective, student_975(trials - 1));
}

}  // namespace

double elo_of_score(double score) {
    return 400 * (std::log10(score) - std::log10(1 - score));
}

double normalised_elo_per_deviation(std::size_t outcomes) {
    const double games_per_trial = static_cast<double>(outcomes - 1) / 2;
    return 800 / std::log(10) / std::sqrt(games_per_trial);
}

Finding estimate_normalised_elo(Counts counts) {
    const auto [trials, mean, variance] = moments_of(counts);
    if (variance <= 0) return Finding::unknown("the results do not vary");
    const double unit = normalised_elo_per_deviation(counts.size());
    const double value = unit * (mean - 0.5) / std::sqrt(variance);
    const double margin = unit * kNormal975 / std::sqrt(trials);
    return {Estimate{value, value - margin, value + margin}};
}

std::optional<double> chance_of_superiority(Counts counts) {
    const auto [trials, mean, variance] = moments_of(counts);
    if (variance <= 0) return std::nullopt;
    return std::erfc((0.5 - mean) / std::sqrt(2 * variance / trials)) / 2;
}

Finding estimate_elo(Counts counts) {
    const double trials = moments_of(counts).trials;
    if (trials < 2) return Finding::unknown("an interval needs at least two independent openings");
    const auto [score, low, high] = score_interval(counts);
    const double level_trial = 0.5 / (trials + 1);
    const double finite_score = score <= 0 ? level_trial : score >= 1 ? 1 - level_trial : score;
    return {Estimate{elo_of_score(finite_score), elo_of_score(low), elo_of_score(high)}};
}

}  // namespace fairylab
