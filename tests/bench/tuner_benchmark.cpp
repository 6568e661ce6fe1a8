// Races the tuner against Adam on the first file, and shows how `tune` grows with the others.
// docs/benchmarks.md describes each measure. Run it on an idle machine, with the files in rising size.

#include "stopwatch.hpp"
#include "tuner/texel/minimise.hpp"
#include "tuner/texel/objective.hpp"
#include "tuner/texel/tuner.hpp"

namespace fairylab {
namespace {

constexpr int kAdamEpochs = 2000;
constexpr double kSoonerTarget = 20;
constexpr double kBytesTarget = 300;
constexpr double kPaceTarget = 1.25;

/// The objective's value at each evaluation, and when that ended.
struct Trace {
    Slope record(const Objective& objective, const Eigen::VectorXd& weights) {
        Slope slope = objective.at(weights);
        lowest = std::min(lowest, slope.value);
        points.emplace_back(lowest, watch.seconds());
        return slope;
    }

    /// Evaluations and seconds; infinite if it never got there.
    [[nodiscard]] std::pair<std::ptrdiff_t, double> until(double value) const {
        const auto first =
            std::ranges::find_if(points, [&](const auto& point) { return point.first <= value; });
        return {first - points.begin() + 1, first == points.end() ? HUGE_VAL : first->second};
    }

    Stopwatch watch;
    double lowest = HUGE_VAL;
    std::vector<std::pair<double, double>> points;
};

/// Full batches and a rate of one centipawn, as engines' tuners run it, on the tuner's own rows and threads.
Trace run_adam(const Objective& objective, Eigen::VectorXd weights) {
    Trace trace;
    Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(weights.size());
    Eigen::ArrayXd square = mean;
    for (int epoch = 1; epoch <= kAdamEpochs; ++epoch) {
        const Eigen::ArrayXd gradient = trace.record(objective, weights).gradient;
        mean = 0.9 * mean + 0.1 * gradient;
        square = 0.999 * square + 0.001 * gradient.square();
        weights.array() -=
            mean / (1 - std::pow(0.9, epoch)) / ((square / (1 - std::pow(0.999, epoch))).sqrt() + 1e-8);
    }
    return trace;
}

bool race(const TuningData& data, const Weights& prior, double shrinkage) {
    const Objective objective({{data.training, 0}, {data.validation, 0}, {data.test, 0}}, prior, shrinkage);
    const Eigen::VectorXd start = to_vector(prior);
    Trace ours;
    minimise([&](const Eigen::VectorXd& weights) { return ours.record(objective, weights); }, start,
             objective.curvature(start));
    const Trace adam = run_adam(objective, start);
    const auto positions = static_cast<double>(data.positions());
    const double adam_seconds = adam.points.back().second;
    const auto [passes, seconds] = ours.until(adam.lowest);
    fmt::print("  Adam: {} epochs in {:.1f} s, from a loss of {:.10f} to {:.10f}\n", kAdamEpochs,
               adam_seconds, adam.points.front().first / positions, adam.lowest / positions);
    fmt::print(
        "  The tuner: that loss after {} passes and {:.2f} s, {:.1f} times sooner (target {}); its own end "
        "{:.10f}\n",
        passes, seconds, adam_seconds / seconds, kSoonerTarget, ours.lowest / positions);
    const double nearly = ours.lowest + 1e-3 * (adam.points.front().first - ours.lowest);
    fmt::print("  All but a thousandth of the gain: Adam {:.1f} s, the tuner {:.2f} s\n",
               adam.until(nearly).second, ours.until(nearly).second);
    return adam_seconds / seconds >= kSoonerTarget;
}

bool benchmark(const std::string& variant, std::span<const Path> files) {
    bool all_met = true;
    std::optional<double> first_pace;
    for (const Path& file : files) {
        Monitor monitor;
        const Stopwatch watch;
        const TuningData data = read_tuning_data({&file, 1}, monitor, Catalogue().find_name_or_file(variant));
        const double reading = watch.seconds();
        const Weights prior = prior_weights(data.variant);
        const Tuning tuning = tune(data, prior, 0, monitor);
        const double bytes = peak_bytes() / static_cast<double>(data.positions());
        fmt::print(
            "{} positions, {} weights: read in {:.1f} s, tuned in {:.1f} s, peak memory {:.0f} MB or {:.0f} "
            "bytes a "
            "position (target {})\n",
            data.positions(), 2 * prior.values().size(), reading, watch.seconds() - reading,
            peak_bytes() / 1e6, bytes, kBytesTarget);
        const double pace = watch.seconds() / static_cast<double>(data.positions());
        first_pace = first_pace.value_or(pace);
        fmt::print("  Time for each position: {:.2f} of the first file's (target {})\n", pace / *first_pace,
                   kPaceTarget);
        all_met &= bytes <= kBytesTarget && pace <= kPaceTarget * *first_pace;
        if (&file == files.data()) all_met &= race(data, prior, tuning.shrinkage);
        std::fflush(stdout);
    }
    return all_met;
}

}  // namespace
}  // namespace fairylab

int main(int count, char** arguments) {
    try {
        if (count < 3) fairylab::refuse("usage: tuner_benchmark VARIANT FILE...");
        return fairylab::benchmark(arguments[1],
                                   std::vector<fairylab::Path>(arguments + 2, arguments + count))
                   ? 0
                   : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
