#include "engine/search/budget.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace fairylab {

Budget::Budget(const SearchLimits& limits, const SearchSignals* signals, std::atomic<std::uint64_t>* tally)
    : signals_(signals),
      tally_(tally),
      most_nodes_(limits.nodes.value_or(std::numeric_limits<std::uint64_t>::max())),
      most_time_(limits.move_time) {
    if (!limits.clock) return;
    constexpr int kMovesAhead = 22;
    const auto [remaining, increment, moves_to_go] = *limits.clock;
    // A busy machine can stall a process for tens of milliseconds, so some time is never planned for.
    const Milliseconds usable = remaining - std::min(remaining / 2, Milliseconds(80));
    const int moves = moves_to_go > 0 ? std::min(moves_to_go, kMovesAhead) : kMovesAhead;
    usual_time_ = 0.75 * (usable / moves + 0.8 * increment);
    most_time_ =
        std::min({5 * *usual_time_, usable * (moves == 1 ? 0.8 : 0.4), most_time_.value_or(remaining)});
}

bool Budget::check_limits(std::uint64_t nodes) {
    constexpr std::uint64_t kNodesBetweenChecks = 256;
    next_check_ = std::min(nodes + kNodesBetweenChecks, most_nodes_);
    if (tally_ != nullptr) *tally_ += nodes - std::exchange(tallied_, nodes);
    if (total(nodes) >= most_nodes_ || (signals_ != nullptr && signals_->stop)) return true;
    return most_time_ && !pondering() && elapsed() >= *most_time_;
}

bool Budget::worth_another_iteration(double effort, int stability, int score_drop) const {
    if (!usual_time_ || pondering()) return true;
    const double doubt = (1.55 - effort) * 1.4;
    const double change = 1.35 - 0.07 * std::min(stability, 7);
    const double worry = std::clamp(1 + score_drop / 150.0, 0.9, 1.4);
    return elapsed() < *usual_time_ * doubt * change * worry;
}

}  // namespace fairylab
