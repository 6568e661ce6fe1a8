#pragma once

#include <functional>
#include <span>

#include "selfplay/logs/game_record.hpp"
#include "selfplay/runs/run.hpp"
#include "support/line_stream.hpp"
#include "support/monitor.hpp"

namespace fairylab {

using RunPtr = std::shared_ptr<const LoggedRun>;

/// The records of one log, checked for form but not replayed.
class LogReader {
public:
    enum class Tail : std::uint8_t {
        Clean,
        Unterminated,  ///< the last record is whole but has no newline
        Torn,          ///< the last record is cut short, and was left out
    };

    explicit LogReader(const Path& path, LineStream::Use use = LineStream::Use::Append)
        : path_(path), use_(use), lines_(path, use) {}

    /// The next game, which belongs to the last of `runs`.
    std::optional<GameRecord> next();

    [[nodiscard]] const std::vector<RunPtr>& runs() const { return runs_; }
    [[nodiscard]] const LineStream& lines() const { return lines_; }

    /// The "file:line" of the last record read.
    [[nodiscard]] std::string place() const;

    /// How the file ends, which is known once `next` has reached the end.
    [[nodiscard]] Tail tail() const { return tail_; }

    /// How many torn records so far had something after their end, and were left out.
    [[nodiscard]] std::uint64_t torn_joints() const { return torn_joints_; }

private:
    std::string_view without_joint(std::string_view line);
    void pass_torn_line(const std::string& line);
    std::optional<std::string_view> next_line();
    std::optional<GameRecord> read_record(std::string_view line);

    Path path_;
    LineStream::Use use_;
    LineStream lines_;
    std::vector<RunPtr> runs_;
    Tail tail_ = Tail::Clean;
    std::string after_joint_;
    std::uint64_t torn_joints_ = 0;
};

/// A game that has been replayed and found to follow its rules.
struct LoggedGame {
    /// Refuses a record whose positions, moves or result break the rules.
    LoggedGame(RunPtr of_run, GameRecord unchecked);

    RunPtr run;
    GameRecord record;
    std::vector<Move> moves;

    /// A key that is equal for games that are not independent evidence, such as the two of a pair.
    [[nodiscard]] std::uint64_t group() const;

    /// A hash that is equal for games with the same rules, start and moves.
    [[nodiscard]] std::uint64_t identity() const;

    /// Calls `visit` before each move.
    void replay(const std::function<void(const Game&, Move, const Ply&)>& visit) const;
};

/// Visits each game of the logs once, however often it is stored. A torn last line is a warning; any
/// other fault is refused with its place, and so are logs with no game.
void read_games(std::span<const Path> logs, Monitor& monitor,
                const std::function<void(const LoggedGame&)>& visit);

/// Like `read_games`, but skips forfeited games, whose results say nothing about the position.
void read_evidence(std::span<const Path> logs, Monitor& monitor,
                   const std::function<void(const LoggedGame&)>& visit);

/// Refuses a game of other rules than `expected`, for answers that cannot span variants.
void require_same_rules(const Variant& expected, const LoggedGame& game);

}  // namespace fairylab
