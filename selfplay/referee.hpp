#pragma once

#include "selfplay/game_record.hpp"
#include "selfplay/run.hpp"
#include "support/monitor.hpp"

namespace fairylab {

/// Plays games of one run, one at a time, with players of its own.
class Referee {
public:
    /// The settings must outlive the referee.
    explicit Referee(const RunSettings& settings);

    GameRecord play(std::uint64_t index, const Monitor& monitor);

    /// The time that its players and openings have spent searching.
    [[nodiscard]] Milliseconds search_time() const { return search_time_; }

private:
    template <class Search>
    auto timed(Search search);

    const RunSettings& settings_;
    OpeningMaker openings_;
    std::vector<std::unique_ptr<Player>> players_;
    Milliseconds search_time_{};
};

}  // namespace fairylab
