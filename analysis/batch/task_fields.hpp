#pragma once

#include "analysis/batch/job.hpp"
#include "analysis/batch/job_fields.hpp"

namespace fairylab {

/// What a kind of task reads its settings in a job file with.
struct TaskFields {
    using Part = JobFields::Part;
    using Readers = std::map<std::string, JobFields::Read>;

    static JobFields::Read count_into(std::uint64_t& count, std::int64_t lowest, std::int64_t highest);
    /// A sweep's variants go by their parent's name too. Refuses a name that none has.
    std::vector<Entrant*> entrants_named(const std::string& name);

    JobFields& file;
    const Effort& effort;
    Job& job;
};

/// Reads a job file's tasks and their settings, into a job that has its counts and variants. A cross-check
/// that the file asks for has no engine yet.
void read_tasks(JobFields& fields, const Effort& effort, Job& job);

/// A cross-check with the job's own counts, and no engine yet.
CrossCheckTask usual_cross_check(const Job& job);

}  // namespace fairylab
