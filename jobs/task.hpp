#pragma once

#include "jobs/store.hpp"

namespace fairylab::jobs {

struct Plan;

/// Some of a plan's tasks, by their places in it, in order.
using Selection = std::vector<std::size_t>;

/// Some tasks of another plan.
struct Share {
    std::shared_ptr<const Plan> plan;  ///< null while it is not yet known
    Selection tasks{};
};

/// A file or folder that a task fills.
struct Output {
    Path path;
    /// Refuses the file if it is damaged. Without it, only the file's form is checked.
    std::function<void(const Path&)> check{};
    /// Whether the answer reads it. Other work may be deleted once its task is done, to save space.
    bool is_needed = false;
};

/// A piece of work that any thread or process can do, once the tasks that it needs are done.
struct Task {
    /// Its name, in the folder where it works. No two tasks with the same stem run at once.
    Path stem;
    /// Its key: a file whose path holds all that decides it. The task is done if that file is there.
    Output result{};
    std::vector<Output> work{};  ///< the files that it writes on the way, from which it can resume

    std::uint64_t games = 0;
    std::uint64_t nodes = 0;      ///< of each search
    std::uint64_t positions = 0;  ///< of a book, which it searches in place of playing games

    /// Does what the store lacks, and returns the text of the result.
    std::function<std::string(Monitor&)> run{};
    /// In place of `result` and `run`, for work that is chosen by the results of the tasks that it needs.
    std::function<Share()> stands_for{};

    Selection needs{};
    std::size_t subject = 0;
    std::string stage = "play";  ///< on a cluster, a stage starts when those before it have ended
    /// The tasks of a group go to one shard. A task in none is done by each shard that needs it.
    std::optional<std::size_t> group{};

    [[nodiscard]] std::string name() const { return stem.filename(); }
    [[nodiscard]] bool is_done() const;
    /// Why the last attempt failed, if it did.
    [[nodiscard]] std::optional<std::string> failure() const;
    void set_failure(const std::optional<std::string>& cause) const;
};

/// The text of a result that only says that the task's work is there.
inline constexpr const char* kDone = "{\"format\": 1}\n";

/// A log that is damaged if it has fewer games.
Output whole_log(Path log, std::uint64_t games, bool is_needed = false);

/// A JSON answer that is damaged if it lacks that field.
Output answer_with(const std::string& field_name, Path file);

}  // namespace fairylab::jobs
