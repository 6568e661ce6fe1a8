#include "tuner/network/learner.hpp"

#include <cmath>

#include "tuner/texel/tuner.hpp"

namespace fairylab {
namespace {

/// With fewer, a network learns only the luck of its games.
constexpr std::uint64_t kFewestSamples = 60'000;

int width_for(std::uint64_t samples) {
    return samples < 1'500'000 ? 128 : samples < 20'000'000 ? 256 : 512;
}

/// They are tuned as if there were no network, which then has only what they cannot say to learn.
Weights linear_terms_tuned_alone(const Weights& first, const LearningStep& step, Monitor& monitor) {
    constexpr double kMostPlies = 500'000;
    const TuningData data = linear_lessons(
        step.logs, first.variant(), std::min(kMostPlies / static_cast<double>(step.plies), 1.0), monitor);
    // In a tiny game the search sees to the end, which leaves the evaluation nothing to learn.
    return data.is_enough() ? tune(data, first, 1, monitor).weights : first;
}

}  // namespace

Weights learn(const Weights& latest, const Weights& first, const LearningStep& step, Monitor& monitor) {
    Weights tuned = linear_terms_tuned_alone(first, step, monitor).with_network(latest.network());
    if (step.plies < kFewestSamples) return tuned;
    const NetworkLessons lessons(step.logs, tuned, step.scratch, monitor);
    if (lessons.training.size() < kFewestSamples || lessons.held_out.size() == 0) return tuned;

    const NetworkInputs inputs =
        latest.network() ? latest.network()->inputs() : NetworkInputs(latest.variant()->rules());
    const auto loss_of = [&](const NetworkPtr& network) {
        return mean_loss(inputs, network.get(), lessons.held_out);
    };
    // One that was inherited may do harm in this game.
    const NetworkPtr anchor = loss_of(first.network()) < loss_of(nullptr) ? first.network() : nullptr;
    const NetworkPtr start = std::min(latest.network(), anchor, [&](const auto& one, const auto& other) {
        return loss_of(one) < loss_of(other);
    });
    FitSettings settings{.width = std::max({width_for(lessons.training.size()), start ? start->width() : 0,
                                            anchor ? anchor->width() : 0}),
                         .seed = step.seed,
                         .start = start,
                         .anchor = anchor,
                         .rate = step.rate};
    constexpr int kMostEpochs = 6;
    const double seconds_an_epoch =
        1e-9 * (30 + 4 * settings.width) * static_cast<double>(lessons.training.size());
    settings.epochs = std::clamp(static_cast<int>(0.6 * step.seconds / seconds_an_epoch), 2, kMostEpochs);
    const NetworkPtr network = fit_network(inputs, lessons.training, settings, monitor);
    const double before = loss_of(start);
    const double after = network ? loss_of(network) : HUGE_VAL;
    if (after < before) return tuned.with_network(network);
    if (after > 1.5 * before)
        monitor.warn("the network's training diverged, so the last good network is kept");
    return tuned.with_network(start);
}

}  // namespace fairylab
