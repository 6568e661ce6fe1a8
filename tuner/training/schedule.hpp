#pragma once

#include "engine/eval/weights.hpp"

/// How timed training spends its time. Its seconds are counted in work and never read from a clock, so the
/// result does not depend on the machine's speed.
namespace fairylab {

/// A round, by the seconds of training before and after it.
struct Period {
    int from = 0;
    int to = 0;

    [[nodiscard]] double seconds() const { return to - from; }

    /// The rest of it goes into learning.
    [[nodiscard]] double seconds_of_play() const { return 0.72 * seconds(); }
    [[nodiscard]] double seconds_of_learning() const { return seconds() - seconds_of_play(); }

    /// Of the gate, and as much again of the match that measures what passed it.
    [[nodiscard]] double seconds_of_match() const { return std::min(0.15 * seconds_of_play(), 90.0); }

    /// The seconds of each part of its self-play. A longer round with the same start has the same first
    /// parts.
    [[nodiscard]] std::vector<int> parts() const;
};

/// Rounds that grow, and end at fixed times but for the last. So a longer training has the rounds of a
/// shorter.
std::vector<Period> periods_within(int seconds);

/// What a game costs on the reference processor, judged by a few that the weights play.
class TrainingPace {
public:
    TrainingPace(const Weights& weights, std::uint64_t nodes);

    [[nodiscard]] double usual_plies() const { return plies_; }

    /// The games of that length that fit in the time, at a cost of a node as in `node_cost_percent`. It is an
    /// even number.
    [[nodiscard]] std::uint64_t games_in(double seconds, double plies, int cost_percent = 100) const;

private:
    double plies_ = 0;
    double seconds_a_search_ = 0;
};

}  // namespace fairylab
