#include "analysis/batch/slurm.hpp"

#include <algorithm>

#include "analysis/batch/shards.hpp"
#include "analysis/batch/worker.hpp"
#include "support/command.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

constexpr int kArrayFormat = 1;
constexpr const char* kSlurmFolder = "slurm";

std::vector<JobStep> all_steps(const Job& job) {
    std::vector<JobStep> steps;
    for (const Chain& chain : chains_of(job)) steps.insert(steps.end(), chain.begin(), chain.end());
    return steps;
}

/// What the tasks of one array are to do. It has its own copy of the job, which may be changed meanwhile.
class ArrayFile {
public:
    explicit ArrayFile(const Json& stored) : job_(object_field(stored, "job")), steps_(all_steps(job_)) {
        check_format(stored, kArrayFormat);
        for (const Json& number : list_field(stored, "steps"))
            numbers_.push_back(whole_number(number, 0, std::ssize(steps_) - 1));
        tasks_ = integer_field<std::size_t>(stored, "tasks", 1, numbers_.size());
        allows_other_engine_ = field(stored, "allow_other_engine") == true;
    }

    static ArrayFile read(const Path& path) {
        return read_json_file(path, [](const Json& stored) { return ArrayFile(stored); });
    }

    [[nodiscard]] const Job& job() const { return job_; }
    [[nodiscard]] bool allows_other_engine() const { return allows_other_engine_; }

    [[nodiscard]] std::vector<Chain> chains_of_task(std::size_t task) const {
        if (task >= tasks_) refuse("the array has no task {}", task);
        std::vector<Chain> chains;
        for (std::size_t i = task; i < numbers_.size(); i += tasks_) chains.push_back({steps_[numbers_[i]]});
        return chains;
    }

private:
    Job job_;
    std::vector<JobStep> steps_;
    std::vector<std::size_t> numbers_;
    std::size_t tasks_ = 0;
    bool allows_other_engine_ = false;
};

/// All jobs of one folder have this name, by which they are found again.
std::string slurm_name(const JobFolder& folder) {
    return "fairylab-" + digest(canonical(folder.path()).string()).substr(0, 10);
}

struct QueuedTask {
    std::string id;    ///< of its whole array
    std::string stem;  ///< of its files
    std::optional<std::size_t> number;
};

std::vector<QueuedTask> queued_tasks(const JobFolder& folder) {
    std::error_code ignored;
    if (!is_directory(folder / kSlurmFolder, ignored)) return {};
    const std::string listing =
        output_of({"squeue", "--noheader", "--array", "--format=%F %k %K",
                   "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED", "--name=" + slurm_name(folder)});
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

/// The results that these tasks will write.
std::set<Path> results_coming(std::span<const QueuedTask> tasks, const JobFolder& folder) {
    std::map<std::string, std::vector<std::size_t>> arrays;
    for (const QueuedTask& task : tasks) {
        if (task.number) arrays[task.stem].push_back(*task.number);
    }
    std::set<Path> results;
    for (const auto& [stem, numbers] : arrays) {
        const ArrayFile array = ArrayFile::read(folder / kSlurmFolder / (stem + ".json"));
        for (const std::size_t number : numbers) {
            for (const Chain& chain : array.chains_of_task(number))
                results.insert(result_of(array.job(), chain.front()));
        }
    }
    return results;
}

class Submitter {
public:
    Submitter(const Job& job, const JobFolder& folder, const SlurmOptions& options,
              std::vector<std::string> queued)
        : job_(job), folder_(canonical(folder.path())), options_(options), waits_for_(std::move(queued)) {
        const auto is_taken = [&](const char* stage) { return exists(file(stage, ".sh")); };
        while (std::ranges::any_of(std::array{"tune", "play", "merge"}, is_taken)) ++round_;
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
                                     {"job", to_json(job_)}}));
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
        words.insert(words.end(), own_words.begin(), own_words.end());
        // Not `afterok`: one variant's failure must not hold up the others.
        if (!waits_for_.empty()) words.push_back("--dependency=afterany:" + join(waits_for_, ":"));
        words.push_back(file(stage, ".sh"));
        const std::string answer = ask(words);
        std::string id(split(trim(answer), ';').front());
        if (!to_number<std::uint64_t>(id))
            throw std::runtime_error("sbatch gave no job id, but " + quote(answer));
        waits_for_.push_back(id);
        return id;
    }

    const Job& job_;
    JobFolder folder_;
    const SlurmOptions& options_;
    std::vector<std::string> waits_for_;
    std::uint64_t round_ = 1;
    std::vector<Submission> submitted_;
};

}  // namespace

std::vector<Submission> submit_to_slurm(const Job& job, const JobFolder& folder, const SlurmOptions& options,
                                        Monitor& monitor) {
    const File turn = folder.lock("slurm", monitor);
    if (canonical(folder.path()).string().find('\\') != std::string::npos)
        refuse("{}: Slurm cannot write to a path with a backslash", folder.path().string());
    // The queue is read first, or a step that ended in between would seem neither done nor coming.
    const std::vector<QueuedTask> queued = queued_tasks(folder);
    if (!queued.empty() && !folder.holds(job)) {
        refuse(
            "{}: Slurm jobs {} are at another job there; wait for them, cancel them, or choose another "
            "folder with -o",
            folder.path().string(), join(ids_of(queued), ", "));
    }
    begin_job(job, folder, Shard(), options.allow_other_engine, monitor);
    const std::set<Path> coming = results_coming(queued, folder);
    const std::vector<JobStep> steps = all_steps(job);
    std::vector<std::size_t> tunings;
    std::vector<std::size_t> others;
    bool all_done = true;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (folder.is_done(job, steps[i])) continue;
        all_done = false;
        if (coming.contains(result_of(job, steps[i]))) continue;
        folder.set_failure(job, steps[i], std::nullopt);
        (steps[i].kind == JobStep::Kind::Tune ? tunings : others).push_back(i);
    }
    if (all_done) return {};

    Submitter submitter(job, folder, options, ids_of(queued));
    submitter.submit_array("tune", tunings);
    submitter.submit_array("play", others);
    const auto merges = [](const QueuedTask& task) { return !task.number; };
    if (!submitter.submitted().empty() || std::ranges::none_of(queued, merges)) submitter.submit_merge();
    return submitter.submitted();
}

std::vector<std::string> queued_in_slurm(const JobFolder& folder) {
    return ids_of(queued_tasks(folder));
}

std::size_t run_slurm_task(const Path& array_file, std::size_t task, Monitor& monitor) {
    const ArrayFile array = ArrayFile::read(array_file);
    const JobFolder folder(absolute(array_file).parent_path().parent_path());
    return run_chains(array.job(), array.chains_of_task(task), folder, array.allows_other_engine(), monitor);
}

}  // namespace fairylab
