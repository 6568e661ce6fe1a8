#pragma once

// Release 0.1's steps, chains and job folders, in terms of tasks, plans and stores.

#include "analysis/presets.hpp"
#include "analysis/tasks/schemas.hpp"
#include "engine/version.hpp"
#include "jobs/progress.hpp"
#include "jobs/runner.hpp"
#include "jobs/shards.hpp"
#include "jobs/slurm.hpp"
#include "released/tasks.hpp"

namespace fairylab {

using jobs::name_of, jobs::Progress, jobs::queued_in_slurm, jobs::SlurmOptions, jobs::Submission,
    jobs::total_of, jobs::without_folder;

struct JobStep {
    enum class Kind : std::uint8_t { Values, Book, Improve, CrossCheck, Tune, Play };

    [[nodiscard]] std::optional<Task> task() const {
        return kind < Kind::Tune ? std::optional(kTasks[index(kind)]) : std::nullopt;
    }

    Kind kind;
    std::size_t entrant;
    std::uint64_t replicate;
    std::uint64_t games;
    std::uint64_t nodes;
    std::uint64_t part = 0;
    bool swapped = false;
};

using Chain = std::vector<JobStep>;

namespace released {

inline std::shared_ptr<const Job> unowned(const Job& job) {
    return {std::shared_ptr<const Job>(), &job};
}

inline jobs::Task task_of(const Job& job, const JobStep& step, const jobs::Store& store = jobs::Store("")) {
    const auto site = std::make_shared<const Site>(unowned(job), step.entrant, step.replicate, store);
    jobs::Task task = step.kind == JobStep::Kind::Tune ? tuning_task(site)
                      : step.kind == JobStep::Kind::Play
                          ? balance_task(site, {step.nodes, step.games, step.part, step.swapped})
                          : schema_of(kTasks[index(step.kind)]).task(site);
    task.subject = step.entrant;
    return task;
}

inline JobStep sized(const Job& job, JobStep step) {
    const jobs::Task task = task_of(job, step);
    step.games = task.games;
    step.nodes = task.nodes;
    return step;
}

/// A plan with these steps, and the tunings that they need.
inline jobs::Share share_of(const Job& job, std::span<const Chain> chains, const jobs::Store& store) {
    const auto plan = std::make_shared<jobs::Plan>(plan_of(job, store));
    plan->tasks.clear();
    jobs::Selection chosen;
    std::map<std::pair<std::size_t, std::uint64_t>, std::size_t> tunings;
    for (const Chain& chain : chains) {
        for (const JobStep& step : chain) {
            jobs::Selection needs;
            if (job.weights == WeightsChoice::Tuned) {
                const auto [tuning, is_new] =
                    tunings.try_emplace({step.entrant, step.replicate}, plan->tasks.size());
                if (is_new)
                    plan->add(task_of(job, {JobStep::Kind::Tune, step.entrant, step.replicate, 0, 0}, store));
                needs = {tuning->second};
            }
            chosen.push_back(step.kind == JobStep::Kind::Tune ? needs.at(0)
                                                              : plan->add(task_of(job, step, store), needs));
        }
    }
    std::ranges::sort(chosen);
    return {plan, chosen};
}

}  // namespace released

inline std::vector<JobStep> steps_of(const Job& job, std::size_t entrant) {
    std::vector<JobStep> steps;
    for (const auto& [task, site, part, schema, is_depth] :
         tasks_of(released::unowned(job), entrant, jobs::Store(""))) {
        if (is_depth) continue;  // that release has no such step
        const JobStep::Kind kind = schema != nullptr ? static_cast<JobStep::Kind>(schema->names.kind)
                                   : part            ? JobStep::Kind::Play
                                                     : JobStep::Kind::Tune;
        steps.push_back({kind, entrant, site->replicate, task.games, task.nodes, part ? part->number : 0,
                         part && part->swapped});
    }
    return steps;
}

inline std::vector<Chain> chains_of(const Job& job) {
    std::vector<Chain> chains;
    for (std::size_t entrant = 0; entrant < job.entrants.size(); ++entrant) {
        for (const JobStep& step : steps_of(job, entrant)) {
            if (step.kind == JobStep::Kind::Tune || job.weights != WeightsChoice::Tuned)
                chains.emplace_back();
            chains.back().push_back(step);
        }
    }
    return chains;
}

inline JobStep task_step(const Job& job, std::size_t entrant, Task task) {
    return released::sized(job, {static_cast<JobStep::Kind>(task), entrant, 0, 0, 0});
}
inline JobStep tuning_step(const Job& job, std::size_t entrant, std::uint64_t replicate) {
    return released::sized(job, {JobStep::Kind::Tune, entrant, replicate, 0, 0});
}
inline Path folder_of(const Job& job, const JobStep& step) {
    return released::task_of(job, step).stem.parent_path();
}
inline std::string name_of(const Job& job, const JobStep& step) {
    return released::task_of(job, step).name();
}
inline Path result_of(const Job& job, const JobStep& step) {
    return released::task_of(job, step).result.path;
}
inline std::uint64_t seed_of(const Job& job, const JobStep& step) {
    return Site(released::unowned(job), step.entrant, step.replicate, jobs::Store(""))
        .seed(name_of(job, step));
}

class JobFolder : public jobs::Store {
public:
    static constexpr const char* kPlan = jobs::kPlanFile;
    static constexpr const char* kResultsJson = jobs::kResultsFile;
    static constexpr const char* kResultsCsv = jobs::kResultsTable;

    explicit JobFolder(Path path) : Store(std::move(path)) {}

    [[nodiscard]] Job read_plan() const {
        const Json record = jobs::read_plan(*this, plan_in).record;
        return at_place((path() / kPlan).string(), [&] { return Job(record); });
    }
    [[nodiscard]] bool holds(const Job& job) const {
        return jobs::Plan(*this, job.name, to_json(job)).is_stored();
    }
    void write_plan(const Job& job, Monitor& monitor) const {
        jobs::Plan(*this, job.name, to_json(job)).write(monitor);
    }
    void admit(const std::string& engine, bool allow_other, Monitor& monitor) const {
        allowing_other_engine(allow_other).admit(engine, monitor);
    }

    [[nodiscard]] bool is_done(const Job& job, const JobStep& step) const {
        return task(job, step).is_done();
    }
    [[nodiscard]] Path work_of(const Job& job, const JobStep& step) const {
        return step.kind == JobStep::Kind::Tune ? task(job, step).stem : task(job, step).work.front().path;
    }
    [[nodiscard]] std::uint64_t games_stored(const Job& job, const JobStep& step) const {
        return jobs::progress_of(task(job, step)).games_stored;
    }
    [[nodiscard]] std::optional<std::string> failure_of(const Job& job, const JobStep& step) const {
        return task(job, step).failure();
    }
    void set_failure(const Job& job, const JobStep& step, const std::optional<std::string>& cause) const {
        task(job, step).set_failure(cause ? std::optional(without_folder(*cause, path())) : cause);
    }
    [[nodiscard]] File lock(const Job& job, const JobStep& step, const Monitor& monitor) const {
        return jobs::Lock::file_for(task(job, step).stem, monitor);
    }
    [[nodiscard]] File lock(const std::string& name, const Monitor& monitor) const {
        return jobs::Lock::file_for(path() / name, monitor);
    }

private:
    [[nodiscard]] jobs::Task task(const Job& job, const JobStep& step) const {
        return released::task_of(job, step, *this);
    }
};

inline void do_step(const Job& job, const JobStep& step, const JobFolder& folder, Monitor& monitor) {
    const jobs::Task task = released::task_of(job, step, folder.allowing_other_engine(true));
    write_text_file(task.result.path, task.run(monitor));
}

inline std::size_t run_chains(const Job& job, std::span<const Chain> chains, const JobFolder& folder,
                              bool allow_other_engine, Monitor& monitor) {
    const jobs::Share share =
        released::share_of(job, chains, folder.allowing_other_engine(allow_other_engine));
    return jobs::run_tasks(*share.plan, share.tasks, monitor);
}

inline std::vector<Progress> progress_of(const Job& job, std::span<const Chain> chains,
                                         const JobFolder& folder) {
    const jobs::Share share = released::share_of(job, chains, folder);
    return jobs::progress_of(*share.plan, share.tasks);
}
inline double seconds_left(const Job& job, std::span<const Progress> entrants, const Monitor& monitor) {
    return jobs::seconds_left(plan_of(job, jobs::Store("")), entrants, monitor);
}
inline Json to_json(const Job& job, std::span<const Progress> entrants) {
    return jobs::to_json(plan_of(job, jobs::Store("")), entrants);
}

struct Shard {
    static constexpr std::size_t kMost = jobs::Shard::kMost;

    static Shard parse(std::string_view text) {
        const jobs::Shard shard = jobs::Shard::parse(text);
        return {shard.number, shard.count};
    }
    [[nodiscard]] std::string text() const { return jobs::Shard{number, count}.text(); }
    [[nodiscard]] std::vector<Chain> of(std::span<const Chain> chains) const {
        std::map<std::size_t, double> costs;
        for (std::size_t i = 0; i < chains.size(); ++i) {
            for (const JobStep& step : chains[i])
                costs[i] += static_cast<double>(step.games) * static_cast<double>(step.nodes);
        }
        std::vector<Chain> own;
        for (const std::size_t i : jobs::Shard{number, count}.of(costs)) own.push_back(chains[i]);
        return own;
    }

    std::size_t number = 1;
    std::size_t count = 1;

    bool operator==(const Shard&) const = default;
};

inline void begin_job(const Job& job, const JobFolder& folder, Shard shard, bool allow_other_engine,
                      Monitor& monitor) {
    jobs::begin(plan_of(job, folder.allowing_other_engine(allow_other_engine)), {shard.number, shard.count},
                monitor);
}

inline std::vector<Shard> shards_in(const Job& job, const JobFolder& folder) {
    std::vector<Shard> shards;
    for (const auto [number, count] : jobs::shards_in(jobs::Plan(folder, job.name, to_json(job))))
        shards.push_back({number, count});
    return shards;
}

inline Job job_of_shards(std::span<const JobFolder> folders) {
    std::vector<Path> paths;
    for (const JobFolder& folder : folders) paths.push_back(folder.path());
    return Job(jobs::plans_of_shards(paths, plan_in).front().record);
}

inline void merge_shards(const Job& job, std::span<const JobFolder> folders, const JobFolder& target,
                         bool allow_other_engine, Monitor& monitor) {
    std::vector<jobs::Plan> shards;
    for (const JobFolder& folder : folders) shards.push_back(plan_of(job, folder));
    jobs::merge_shards(shards, plan_of(job, target.allowing_other_engine(allow_other_engine)), monitor);
}

inline std::vector<Submission> submit_to_slurm(const Job& job, const JobFolder& folder,
                                               const SlurmOptions& options, Monitor& monitor) {
    return jobs::submit_to_slurm(plan_of(job, folder.allowing_other_engine(options.allow_other_engine)),
                                 options, monitor);
}
inline std::size_t run_slurm_task(const Path& array_file, std::size_t task, Monitor& monitor) {
    return jobs::run_slurm_task(array_file, task, plan_in, monitor);
}

}  // namespace fairylab
