#include "jobs/slurm.hpp"

#include <algorithm>

#include "jobs/runner.hpp"
#include "jobs/shards.hpp"
#include "support/command.hpp"
#include "support/random.hpp"

namespace fairylab::jobs {
namespace {

constexpr int kArrayFormat = 1;
constexpr const char* kSlurmFolder = "slurm";
constexpr const char* kClusterFile = "cluster";

/// The plan's tasks that one task of an array is to do. The array's file has its own copy of the plan, which
/// may be changed meanwhile.
Selection share_in(const Json& array, std::size_t number, std::size_t tasks_in_plan) {
    check_format(array, kArrayFormat);
    const Json& steps = list_field(array, "steps");
    const auto stride = integer_field<std::size_t>(array, "tasks", 1, steps.size());
    if (number >= stride) refuse("the array has no task {}", number);
    Selection share;
    for (std::size_t i = number; i < steps.size(); i += stride)
        share.push_back(whole_number(steps[i], 0, static_cast<std::int64_t>(tasks_in_plan) - 1));
    std::ranges::sort(share);
    return share;
}

/// All jobs of one folder have this name, by which they are found again.
std::string slurm_name(const Store& folder) {
    return "fairylab-" + digest(canonical(folder.path()).string()).substr(0, 10);
}

/// The cluster that the folder's last jobs went to, or "" for the local one.
std::string cluster_of(const Store& folder) {
    const Path file = folder / kSlurmFolder / kClusterFile;
    return exists(file) ? std::string(trim(read_text_file(file))) : "";
}

/// The value of one of sbatch's options among the user's words. Like sbatch, this takes an abbreviation of at
/// least `shortest` letters.
std::optional<std::string> sbatch_option(const std::vector<std::string>& words, std::string_view name,
                                         std::size_t shortest, std::string_view short_form) {
    std::optional<std::string> found;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string& word = words[i];
        const std::string key = word.substr(0, word.find('='));
        const bool is_long =
            key.size() >= shortest + 2 && key.starts_with("--") && name.starts_with(key.substr(2));
        if (!is_long && (short_form.empty() || !word.starts_with(short_form))) continue;
        const std::size_t value = is_long ? key.size() + 1 : short_form.size();
        found = value < word.size() ? trim(word.substr(value)) : i + 1 < words.size() ? words[i + 1] : "";
    }
    return found;
}

void refuse_reserved_options(const std::vector<std::string>& words) {
    for (const auto& [name, shortest, short_form] : {std::tuple("job-name", 1, "-J"),
                                                     {"comment", 3, ""},
                                                     {"array", 2, "-a"},
                                                     {"dependency", 3, "-d"},
                                                     {"wrap", 2, ""}}) {
        if (sbatch_option(words, name, shortest, short_form))
            refuse("--sbatch: the {} is set by fairylab, which finds and orders its jobs by it; leave it out",
                   name);
    }
}

struct QueuedTask {
    std::string id;    ///< of its whole array
    std::string stem;  ///< of its files
    std::optional<std::size_t> number;
};

std::vector<QueuedTask> queued_tasks(const Store& folder) {
    std::error_code ignored;
    if (!is_directory(folder / kSlurmFolder, ignored)) return {};
    std::vector<std::string> query{"squeue",
                                   "--noheader",
                                   "--array",
                                   "--format=%F %k %K",
                                   "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED",
                                   "--name=" + slurm_name(folder)};
    if (const std::string cluster = cluster_of(folder); !cluster.empty())
        query.push_back("--clusters=" + cluster);
    const std::string listing = output_of(query);
    std::vector<QueuedTask> tasks;
    for (const std::string_view line : split_lines(listing)) {
        if (const auto words = split_words(line); words.size() == 3)
            tasks.push_back(
                {std::string(words[0]), Path(words[1]).filename(), to_number<std::size_t>(words[2])});
    }
    return tasks;
}

std::vector<std::string> ids_of(std::span<const QueuedTask> tasks) {
    std::set<std::string> ids;
    for (const QueuedTask& task : tasks) ids.insert(task.id);
    return {ids.begin(), ids.end()};
}

/// The plan's tasks that these will do.
std::set<std::size_t> tasks_coming(std::span<const QueuedTask> queued, const Plan& plan) {
    std::map<std::string, std::vector<std::size_t>> arrays;
    for (const QueuedTask& task : queued) {
        if (task.number) arrays[task.stem].push_back(*task.number);
    }
    std::set<std::size_t> coming;
    for (const auto& array : arrays) {
        read_json_file(plan.store / kSlurmFolder / (array.first + ".json"), [&](const Json& stored) {
            if (plan_hash(object_field(stored, "job")) != plan.hash) return;
            for (const std::size_t number : array.second)
                std::ranges::copy(share_in(stored, number, plan.tasks.size()),
                                  std::inserter(coming, coming.end()));
        });
    }
    return coming;
}

class Submitter {
public:
    Submitter(const Plan& plan, const SlurmOptions& options, std::vector<std::string> queued)
        : plan_(plan),
          folder_(canonical(plan.store.path())),
          options_(options),
          waits_for_(std::move(queued)) {
        const auto is_taken = [&](const std::string& stage) { return exists(file(stage, ".sh")); };
        while (is_taken("merge") || std::ranges::any_of(plan.stages, is_taken)) ++round_;
    }

    void submit_array(const std::string& stage, std::vector<std::size_t> steps) {
        if (steps.empty()) return;
        // Every so many steps are the dearest, and dealt in order they could all fall to one task.
        Random(round_).shuffle(steps);
        const std::size_t tasks = std::min(steps.size(), options_.most_tasks);
        write_text_file(file(stage, ".json"),
                        pretty_text({{"format", kArrayFormat},
                                     {"tasks", tasks},
                                     {"steps", steps},
                                     {"allow_other_engine", options_.allow_other_engine},
                                     {"job", plan_.record}}));
        const std::string id = submit(
            stage,
            fmt::format(R"(task {} "$SLURM_ARRAY_TASK_ID")", shell_word(file(stage, ".json").string())),
            {fmt::format("--array=0-{}%{}", tasks - 1, options_.most_tasks)});
        submitted_.push_back({id, stage, tasks, steps.size()});
    }

    void submit_merge() {
        const std::string id = submit("merge", "merge " + shell_word(folder_.path().string()), {});
        submitted_.push_back({id, "merge", 1, 0});
    }

    [[nodiscard]] const std::vector<Submission>& submitted() const { return submitted_; }

private:
    [[nodiscard]] std::string stem(const std::string& stage) const {
        return fmt::format("{}-{}", round_, stage);
    }

    [[nodiscard]] Path file(const std::string& stage, const char* ending) const {
        return folder_ / kSlurmFolder / (stem(stage) + ending);
    }

    /// Slurm reads `%` in an output path as a pattern.
    [[nodiscard]] std::string output_pattern(const std::string& stage) const {
        std::string pattern;
        for (const char c : file(stage, "").string()) pattern.append(c == '%' ? 2 : 1, c);
        return pattern + "-%j.out";
    }

    [[nodiscard]] std::string ask(const std::vector<std::string>& words) const {
        try {
            return output_of(words);
        } catch (const std::runtime_error& error) {
            if (submitted_.empty()) throw;
            throw std::runtime_error(
                fmt::format("{}\nSlurm has the stages up to job {}; the same command submits the rest",
                            error.what(), submitted_.back().id));
        }
    }

    std::string submit(const std::string& stage, const std::string& arguments,
                       const std::vector<std::string>& own_words) {
        write_text_file(
            file(stage, ".sh"),
            fmt::format("#!/bin/sh\nexec {} batch {} --threads \"${{SLURM_CPUS_PER_TASK:-{}}}\"\n",
                        shell_word(options_.program.string()), arguments, options_.threads));
        // The last of two options wins, so the user's come after those that they may change.
        std::vector<std::string> words{"sbatch", "--nodes=1", "--ntasks=1",
                                       fmt::format("--cpus-per-task={}", options_.threads),
                                       "--output=" + output_pattern(stage)};
        words.insert(words.end(), options_.sbatch_words.begin(), options_.sbatch_words.end());
        words.insert(words.end(),
                     {"--parsable", "--job-name=" + slurm_name(folder_), "--comment=" + stem(stage)});
        // A job can wait only for those of its own cluster.
        const std::string kept = waits_for_.empty() ? "" : cluster_of(folder_);
        if (!kept.empty()) words.push_back("--clusters=" + kept);
        words.insert(words.end(), own_words.begin(), own_words.end());
        // Not `afterok`: one variant's failure must not hold up the others.
        if (!waits_for_.empty()) words.push_back("--dependency=afterany:" + join(waits_for_, ":"));
        words.push_back(file(stage, ".sh"));
        const std::string answer = ask(words);
        const auto parts = split(trim(answer), ';');
        std::string id(parts.front());
        if (!to_number<std::uint64_t>(id))
            throw std::runtime_error("sbatch gave no job id, but " + quote(answer));
        if (const auto asked = sbatch_option(words, "clusters", 7, "-M");
            asked || !cluster_of(folder_).empty()) {
            AtomicFile record(folder_ / kSlurmFolder / kClusterFile);
            record.write(asked && parts.size() > 1 ? std::string(parts[1]) : asked.value_or(""));
            record.commit_over_earlier();
        }
        waits_for_.push_back(id);
        return id;
    }

    const Plan& plan_;
    Store folder_;
    const SlurmOptions& options_;
    std::vector<std::string> waits_for_;
    std::uint64_t round_ = 1;
    std::vector<Submission> submitted_;
};

}  // namespace

std::vector<Submission> submit_to_slurm(const Plan& plan, const SlurmOptions& options, Monitor& monitor) {
    refuse_reserved_options(options.sbatch_words);
    const Store& folder = plan.store;
    const Lock turn(folder / kSlurmFolder, monitor);
    if (canonical(folder.path()).string().find('\\') != std::string::npos)
        refuse("{}: Slurm cannot write to a path with a backslash", folder.path().string());
    // The queue is read first, or a task that ended in between would seem neither done nor coming.
    const std::vector<QueuedTask> queued = queued_tasks(folder);
    if (!queued.empty() && !plan.is_stored()) {
        refuse(
            "{}: Slurm jobs {} are at another job there; wait for them, cancel them, or choose another "
            "folder with -o",
            folder.path().string(), join(ids_of(queued), ", "));
    }
    begin(plan, Shard(), monitor);
    const std::set<std::size_t> coming = tasks_coming(queued, plan);
    std::map<std::string, Selection> missing;
    bool all_done = true;
    for (const std::size_t i : plan.all()) {
        if (plan.tasks[i].is_done()) continue;
        all_done = false;
        if (coming.contains(i)) continue;
        plan.tasks[i].set_failure(std::nullopt);
        missing[plan.tasks[i].stage].push_back(i);
    }
    if (all_done) return {};
    Submitter submitter(plan, options, ids_of(queued));
    for (const std::string& stage : plan.stages) submitter.submit_array(stage, missing[stage]);
    const auto merges = [](const QueuedTask& task) { return !task.number; };
    if (!submitter.submitted().empty() || std::ranges::none_of(queued, merges)) submitter.submit_merge();
    return submitter.submitted();
}

std::vector<std::string> queued_in_slurm(const Store& folder) {
    return ids_of(queued_tasks(folder));
}

std::size_t run_slurm_task(const Path& array_file, std::size_t task, const PlanReader& reader,
                           Monitor& monitor) {
    const auto [plan, share] = read_json_file(array_file, [&](const Json& array) {
        const Store folder(absolute(array_file).parent_path().parent_path(),
                           field(array, "allow_other_engine") == true);
        Plan stored = reader(object_field(array, "job"), folder);
        return std::pair(stored, share_in(array, task, stored.tasks.size()));
    });
    return run_tasks(plan, share, monitor);
}

}  // namespace fairylab::jobs
