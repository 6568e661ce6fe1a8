#pragma once

#include "analysis/batch/steps.hpp"
#include "engine/version.hpp"

namespace fairylab {

/// Where jobs keep their steps. Any number of jobs and processes may share one.
class JobFolder {
public:
    static constexpr const char* kPlan = "plan.json";
    static constexpr const char* kResultsJson = "results.json";
    static constexpr const char* kResultsCsv = "results.csv";

    explicit JobFolder(Path path) : path_(std::move(path)) {}

    [[nodiscard]] const Path& path() const { return path_; }
    [[nodiscard]] Path operator/(const Path& name) const { return path_ / name; }

    /// The job that was last begun here. Refuses a folder with none.
    [[nodiscard]] Job read_plan() const;

    /// Whether that is this job.
    [[nodiscard]] bool holds(const Job& job) const;

    /// Another job's plan and results are set aside, or they would pass for this one's.
    void write_plan(const Job& job, Monitor& monitor) const;

    /// The versions of the engine that have played here.
    [[nodiscard]] std::vector<std::string> engines() const;

    /// Records that a version plays here. Refuses if only others have, unless that is allowed.
    void admit(const std::string& engine, bool allow_other, Monitor& monitor) const;

    /// Replaces a file of the folder's own, in turn with other processes.
    void write(const Path& name, std::string_view text, Monitor& monitor) const;

    [[nodiscard]] bool is_done(const Job& job, const JobStep& step) const;

    /// The log of a step that plays, the file of a book, or the folder of any other.
    [[nodiscard]] Path work_of(const Job& job, const JobStep& step) const;
    [[nodiscard]] std::uint64_t games_stored(const Job& job, const JobStep& step) const;

    /// Why the last attempt at a step failed, if it did.
    [[nodiscard]] std::optional<std::string> failure_of(const Job& job, const JobStep& step) const;
    void set_failure(const Job& job, const JobStep& step, const std::optional<std::string>& cause) const;

    /// Waits until no other thread or process is at that step, and keeps them out while the result lasts.
    [[nodiscard]] File lock(const Job& job, const JobStep& step, const Monitor& monitor) const;

    /// The same for any other task.
    [[nodiscard]] File lock(const std::string& task, const Monitor& monitor) const;

private:
    [[nodiscard]] Path failure_file(const Job& job, const JobStep& step) const;

    Path path_;
};

/// A message with its paths made relative to the folder, for those who see it elsewhere.
std::string without_folder(std::string message, const Path& folder);

}  // namespace fairylab
