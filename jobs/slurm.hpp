#pragma once

#include "jobs/plan.hpp"

namespace fairylab::jobs {

struct SlurmOptions {
    static constexpr std::size_t kUsualTasks = 100;

    Path program;  ///< as the nodes see it
    std::size_t most_tasks = kUsualTasks;
    int threads = 1;  ///< for each task
    std::vector<std::string> sbatch_words{};
    bool allow_other_engine = false;
};

struct Submission {
    std::string id;
    std::string stage;  ///< one of the plan's, or "merge"
    std::size_t tasks = 0;
    std::size_t steps = 0;
};

/// Begins the plan. Submits an array for each stage and a job that merges, each to start when the one before
/// has ended. Tasks that are done or in the queue are left out. Returns what was submitted.
std::vector<Submission> submit_to_slurm(const Plan& plan, const SlurmOptions& options, Monitor& monitor);

/// The ids of the folder's Slurm jobs that wait or run. Slurm is only asked if it was ever given any.
std::vector<std::string> queued_in_slurm(const Store& folder);

/// Does one task of an array whose file `submit_to_slurm` wrote. Returns how many of its steps failed.
std::size_t run_slurm_task(const Path& array_file, std::size_t task, const PlanReader& reader,
                           Monitor& monitor);

}  // namespace fairylab::jobs
