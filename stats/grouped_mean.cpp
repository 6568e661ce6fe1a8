#include "stats/grouped_mean.hpp"

#include <algorithm>
#include <cmath>

namespace fairylab {
namespace {

Finding too_few_groups() {
    return Finding::unknown("an interval needs at least two independent games");
}

}  // namespace

void GroupedMean::add(std::uint64_t group, double total, double count) {
    for (Sum* sum : {&groups_[group], &all_}) {
        sum->total += total;
        sum->count += count;
    }
}

double GroupedMean::variance_of_mean() const {
    const double mean = all_.total / all_.count;
    double squares = 0;
    for (const auto& [group, sum] : groups_) squares += std::pow(sum.total - mean * sum.count, 2);
    return squares / (all_.count * all_.count) * groups() / (groups() - 1);
}

Finding GroupedMean::mean() const {
    if (groups() < 2) return too_few_groups();
    const double mean = all_.total / all_.count;
    const double margin = student_975(groups() - 1) * std::sqrt(variance_of_mean());
    return {Estimate{mean, mean - margin, mean + margin}};
}

Finding GroupedMean::share() const {
    if (groups() < 2) return too_few_groups();
    return {share_interval(all_.total / all_.count, variance_of_mean(), groups())};
}

Estimate share_interval(double mean, double variance_of_mean, double groups) {
    // A sample with next to no spread may just have missed the rare outcomes. The second term is the
    // sample size at which the interval still allows for three groups' worth of them.
    const double trials = variance_of_mean > 0 ? std::min(mean * (1 - mean) / variance_of_mean,
                                                          std::max(groups, groups * groups / 2.4))
                                               : groups;
    return wilson_interval(mean, trials, student_975(groups - 1));
}

Estimate wilson_interval(double share, double trials, double quantile) {
    const double pull = quantile * quantile / trials;
    const double centre = (share + pull / 2) / (1 + pull);
    const double margin = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
    return {share, share <= 0 ? 0 : centre - margin, share >= 1 ? 1 : centre + margin};
}

}  // namespace fairylab
