#pragma once

#include <functional>

#include "selfplay/logs/game_record.hpp"
#include "selfplay/runs/run.hpp"
#include "support/monitor.hpp"

namespace fairylab {

struct LogTarget {
    Path path;  ///< compressed if it ends in .zst
    bool allow_other_engine = false;
};

/// The one writer of a log. It takes up where the file leaves off, and refuses a file that holds
/// anything but the start of this run.
class LogWriter {
public:
    /// Calls `on_stored` with each game that is already there, in order.
    LogWriter(const LogTarget& target, const RunSettings& settings, Monitor& monitor,
              const std::function<void(const GameRecord&)>& on_stored);

    /// The index of the first game that the file lacked.
    [[nodiscard]] std::uint64_t first_missing() const { return first_missing_; }

    /// The bytes to store for a game. Any thread may call this.
    [[nodiscard]] std::string encode(const GameRecord& game) const { return encode_line(to_line(game)); }

    /// Call this before the first `append`. Until then, nothing is cut from the file.
    void prepare_to_append(Monitor& monitor);

    /// Games must come in order of index.
    void append(const std::string& encoded);

    void flush_to_disk() { file_.flush_to_disk(); }

private:
    [[nodiscard]] std::string encode_line(const std::string& line) const;

    File file_;
    bool compressed_;
    std::uint64_t first_missing_ = 0;
    std::string unwritten_run_;
    std::optional<std::string> objection_;  ///< why no games may be added, if that is so
    std::optional<std::uint64_t> size_without_torn_line_;
};

}  // namespace fairylab
