#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fairylab {

/// Simultaneous perturbation stochastic approximation (Spall), for a quantity that can only be compared:
/// each trial pits a setting nudged one way against the same nudged the other, and the estimate moves
/// towards the winner.
class Spsa {
public:
    struct Axis {
        int start;
        int lowest;
        int highest;
        int step;  ///< the size of a nudge
    };

    struct Trial {
        std::vector<int> plus;
        std::vector<int> minus;
    };

    /// Everything that has been learnt, which is enough to resume a run.
    struct State {
        std::uint64_t trials = 0;
        std::vector<double> values;
        double drift = 0;  ///< the variance, in steps, of where an axis with no effect has wandered
    };

    Spsa(std::vector<Axis> axes, std::uint64_t seed);

    [[nodiscard]] const State& state() const { return state_; }
    void restore(State state) { state_ = std::move(state); }

    /// The estimate of the optimum. A change that luck could explain is shrunk towards the start.
    [[nodiscard]] std::vector<int> best() const;

    /// The trial that comes `ahead` after those already learnt from. Any number may be run at once.
    [[nodiscard]] Trial trial(std::uint64_t ahead) const;

    /// Takes the results of the next trials in order: for a pair of games, plus's wins less its losses.
    void learn(std::span<const int> results);

private:
    [[nodiscard]] std::vector<int> nudges(std::uint64_t number) const;

    std::vector<Axis> axes_;
    std::uint64_t seed_;
    State state_;
};

}  // namespace fairylab
