#pragma once

#include "stats/spsa.hpp"
#include "support/monitor.hpp"

namespace fairylab {

/// The state of an SPSA run after each round, a line of JSON each.
class SpsaJournal {
public:
    /// Drops a torn last line. Any other fault is refused; or, given a monitor, it is named there, the file
    /// is kept as NAME.damaged, and the rounds from there on are dropped.
    SpsaJournal(const Path& path, std::size_t axes, std::string engine, Monitor* monitor = nullptr);

    /// Refuses if another version of the engine played the last round.
    void require_same_engine() const;

    /// The last state that has learnt from at most so many trials.
    [[nodiscard]] std::optional<Spsa::State> latest(std::uint64_t most_trials) const;

    void append(const Spsa::State& state);

private:
    File file_;
    std::string engine_;
    std::string last_engine_;
    std::vector<Spsa::State> stored_;
};

}  // namespace fairylab
