#include "stats/spsa.hpp"

#include <algorithm>
#include <cmath>

#include "support/random.hpp"

namespace fairylab {
namespace {

/// The share of a nudge by which one won game moves the estimate. It suits steps that cost up to
/// a few Elo, and does not depend on the length of the run, so a run can go on.
double gain(std::uint64_t trials) {
    constexpr double kFirstGain = 0.018;
    constexpr double kTrialsBeforeDecay = 600;
    constexpr double kDecay = 0.75;
    return kFirstGain / std::pow(1 + static_cast<double>(trials) / kTrialsBeforeDecay, kDecay);
}

double within(const Spsa::Axis& axis, double value) {
    return std::clamp<double>(value, axis.lowest, axis.highest);
}

int rounded(const Spsa::Axis& axis, double value) {
    return static_cast<int>(std::lround(within(axis, value)));
}

}  // namespace

Spsa::Spsa(std::vector<Axis> axes, std::uint64_t seed) : axes_(std::move(axes)), seed_(seed) {
    for (const Axis& axis : axes_) state_.values.push_back(axis.start);
}

std::vector<int> Spsa::best() const {
    std::vector<int> values;
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        // Breiman's non-negative garrote. Drift overstates the noise of an axis that has an optimum.
        const Axis& axis = axes_[i];
        const double move = state_.values[i] - axis.start;
        const double noise = 0.5 * state_.drift * axis.step * axis.step;
        values.push_back(move * move > noise ? rounded(axis, state_.values[i] - noise / move) : axis.start);
    }
    return values;
}

Spsa::Trial Spsa::trial(std::uint64_t ahead) const {
    const std::vector<int> nudge = nudges(state_.trials + ahead);
    Trial trial;
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        trial.plus.push_back(rounded(axes_[i], state_.values[i] + nudge[i]));
        trial.minus.push_back(rounded(axes_[i], state_.values[i] - nudge[i]));
    }
    return trial;
}

void Spsa::learn(std::span<const int> results) {
    for (const int result : results) {
        const std::vector<int> nudge = nudges(state_.trials);
        const double share = gain(state_.trials++) * result;
        state_.drift += share * share;
        for (std::size_t i = 0; i < axes_.size(); ++i)
            state_.values[i] = within(axes_[i], state_.values[i] + share * nudge[i]);
    }
}

std::vector<int> Spsa::nudges(std::uint64_t number) const {
    Random random(seed_, number);
    std::vector<int> nudge;
    for (const Axis& axis : axes_) nudge.push_back(random.below(2) == 0 ? axis.step : -axis.step);
    return nudge;
}

}  // namespace fairylab
