#pragma once

#include "engine/search/searcher.hpp"

namespace fairylab {

/// Time management: decides when a search has used up its nodes or its time.
class Budget {
public:
    Budget() = default;
    /// The threads of one search count their nodes together in `tally`.
    Budget(const SearchLimits& limits, const SearchSignals* signals,
           std::atomic<std::uint64_t>* tally = nullptr);

    /// The nodes of all threads, if this one has searched so many.
    [[nodiscard]] std::uint64_t total(std::uint64_t nodes) const {
        return tally_ != nullptr ? *tally_ + nodes - tallied_ : nodes;
    }

    [[nodiscard]] Milliseconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

    /// This is called at every node, so it reads the clock only now and then.
    [[nodiscard]] bool spent(std::uint64_t nodes) { return nodes >= next_check_ && check_limits(nodes); }

    /// `effort` is the share of the nodes that went into the best move, `stability` the number of
    /// iterations for which it has been best, and `score_drop` what the last iteration lost.
    [[nodiscard]] bool worth_another_iteration(double effort, int stability, int score_drop) const;

private:
    bool check_limits(std::uint64_t nodes);
    [[nodiscard]] bool pondering() const { return signals_ != nullptr && signals_->pondering; }

    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    const SearchSignals* signals_ = nullptr;
    std::atomic<std::uint64_t>* tally_ = nullptr;
    std::uint64_t tallied_ = 0;
    std::uint64_t most_nodes_ = 0;
    std::uint64_t next_check_ = 0;
    std::optional<Milliseconds> usual_time_;
    std::optional<Milliseconds> most_time_;
};

}  // namespace fairylab
