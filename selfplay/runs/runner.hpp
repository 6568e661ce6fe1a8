#pragma once

#include "selfplay/logs/log_writer.hpp"

namespace fairylab {

struct RunOrder {
    std::uint64_t games = 0;
    std::optional<LogTarget> log{};
    std::string task = "playing";  ///< for the progress line

    /// This is called after each game, and ends the run if it returns true.
    std::function<bool()> enough{};
};

struct RunTotals {
    std::uint64_t stored = 0;  ///< games that the log already had
    std::uint64_t played = 0;
    Milliseconds search_time{};  ///< summed over the threads
};

/// Plays the games that the log lacks, on every thread of the current TBB arena. `on_game` sees games
/// 0 to `games` - 1 in order, stored ones too, and one at a time.
RunTotals play_run(const RunSettings& wanted, const RunOrder& order, Monitor& monitor,
                   const std::function<void(const GameRecord&)>& on_game = {});

}  // namespace fairylab
