#include <oneapi/tbb/task_arena.h>

#include "analysis/batch/job_file.hpp"
#include "analysis/batch/progress.hpp"
#include "analysis/batch/shards.hpp"
#include "analysis/batch/slurm.hpp"
#include "analysis/batch/worker.hpp"
#include "analysis/report/report.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/job_flags.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

constexpr std::array<Flag, 2> kFolderFlags{{
    {"output,o", "DIR", "keep the work and results in DIR, and resume from it (default: batches/JOB)"},
    kOtherEngineFlag,
}};

constexpr std::array<Flag, 4> kRunFlags{{
    {"engine", "SPEC", "cross-check the answers with this player, such as cmd=fairy-stockfish"},
    {"dry-run", "", "show the plan and its cost, and write nothing"},
    {"shard", "K/N", "do only the Kth of N parts, for `batch merge` to join"},
    {"slurm", "", "submit what is missing to Slurm, with --threads cores a task (default: 1)"},
}};

constexpr std::array<Flag, 2> kSlurmFlags{{
    {"max-tasks", "N", "give each Slurm array at most N tasks; only one array runs at a time (default: 100)"},
    {"sbatch", "OPTION", "pass this to sbatch, as in --sbatch=--time=2:00:00", true},
}};

int threads_in_use() {
    return tbb::this_task_arena::max_concurrency();
}

std::string rough_time(double seconds) {
    if (seconds < 100) return fmt::format("{:.0f} seconds", seconds);
    return seconds < 6000 ? fmt::format("{:.0f} minutes", seconds / 60)
                          : fmt::format("{:.1f} hours", seconds / 3600);
}

std::string progress_text(const Job& job, std::span<const Progress> entrants) {
    std::vector<Row> rows{{"Variant", "Games", "State"}};
    for (std::size_t i = 0; i < entrants.size(); ++i) {
        const Progress& progress = entrants[i];
        const Standing& standing = job.entrants[i].standing;
        if (progress.steps == 0) continue;
        rows.push_back({standing.name + (standing.listed ? "" : " (the reference)"),
                        fmt::format("{}/{}", progress.games_stored, progress.games),
                        name_of(progress.state()), progress.failure.value_or("")});
    }
    const Progress total = total_of(entrants);
    return fmt::format("{}\n{} of {} games are played, and {} of {} steps done.\n", table_text(rows),
                       total.games_stored, total.games, total.steps_done, total.steps);
}

std::string plan_text(const Job& job) {
    std::vector<std::string> budgets(job.nodes.size());
    std::ranges::transform(job.nodes, budgets.begin(),
                           [](std::uint64_t nodes) { return std::to_string(nodes); });
    const auto listed =
        std::ranges::count_if(job.entrants, [](const Entrant& one) { return one.standing.listed; });
    std::string text = fmt::format("{}: {} variant{} at {} nodes a move\n", job.name, listed,
                                   listed == 1 ? "" : "s", join(budgets, " and "));
    if (job.wants_balance)
        text += fmt::format("  Balance: {} games at each budget, and twice that with unequal armies\n",
                            job.games);
    if (job.values)
        text += fmt::format("  Piece values: up to {} fresh games at each budget\n", job.values->fresh_games);
    if (job.book)
        text += fmt::format("  Opening books: {} positions, at {} nodes a search\n", job.book->positions,
                            job.book->nodes);
    if (job.improve)
        text += fmt::format("  A race of changes with the aim '{}', confirmed by {} games at {} nodes\n",
                            name_of(job.improve->aim), job.improve->games, job.improve->nodes);
    if (job.cross_check)
        text += fmt::format("  A cross-check by {}: {} balance games, at {} nodes\n", job.cross_check->engine,
                            job.cross_check->games, job.cross_check->nodes);
    if (job.weights == WeightsChoice::Tuned)
        text += fmt::format("  Tunings of each variant: {}, at {} nodes a move\n",
                            job.wants_balance ? job.replicates_played() : 1, job.tuning.nodes);
    return text;
}

void show_plan(const Call& call, const Job& job, const JobFolder& folder, Shard shard) {
    const std::vector<Progress> entrants = progress_of(job, shard.of(chains_of(job)), folder);
    const double seconds = seconds_left(job, entrants, call.monitor());
    Json json = to_json(job, entrants);
    json["processor_seconds_left"] = std::round(seconds);
    call.answer(
        json,
        fmt::format("{}\n{}The rest should take roughly {} of processor time, or {} with --threads {}.\n",
                    plan_text(job), progress_text(job, entrants), rough_time(seconds),
                    rough_time(seconds / threads_in_use()), threads_in_use()));
}

void show_results(const Call& call, const Job& job, const JobFolder& folder) {
    const JobResults results = collect_results(job, folder, call.monitor());
    write_results(job, results, folder, call.monitor());
    folder.write(kReportFile, make_report(folder.path(), call.monitor()).html, call.monitor());
    call.monitor().note(fmt::format("The results are in {}{} and {}.\n",
                                    (folder / JobFolder::kResultsJson).string(),
                                    job.wants_balance ? ", results.csv" : "", kReportFile));
    call.answer(to_json(job, results),
                blocks_text({comparison_table_text(results.comparison), job_notes_text(results)}));
    fail_on_casualties(results);
}

void fail_on_steps(std::size_t failures) {
    if (failures > 0)
        throw std::runtime_error(
            fmt::format("{} of the steps failed; the same command tries again", failures));
}

SlurmOptions slurm_options(const Call& call) {
    constexpr std::size_t kLargestArray = 1'000'000;
    return {std::filesystem::read_symlink("/proc/self/exe"),
            call.number_or<std::size_t>(SlurmOptions::kUsualTasks, "max-tasks", 1, kLargestArray),
            call.has("threads") ? threads_in_use() : 1, call.all("sbatch"), call.has("allow-other-engine")};
}

void submit(const Call& call, const Job& job, const JobFolder& folder, const SlurmOptions& options) {
    const std::vector<Submission> submitted = submit_to_slurm(job, folder, options, call.monitor());
    if (submitted.empty() &&
        total_of(progress_of(job, chains_of(job), folder)).state() == Progress::State::Done)
        return show_results(call, job, folder);
    Json json{{"format", 1}, {"folder", folder.path()}, {"submitted", Json::array()}};
    std::vector<Row> rows{{"Slurm job", "Stage", "Tasks", "Steps"}};
    for (const auto& [id, stage, tasks, steps] : submitted) {
        json["submitted"].push_back({{"id", id}, {"stage", stage}, {"tasks", tasks}, {"steps", steps}});
        rows.push_back({id, stage, std::to_string(tasks), steps > 0 ? std::to_string(steps) : ""});
    }
    call.answer(
        json,
        fmt::format(
            "{}\nThe results will be in {}. `fairylab batch status` on that folder shows how far it is.\n",
            submitted.empty() ? "All that is missing is in the queue already." : table_text(rows),
            folder.path().string()));
}

void run_batch(const Call& call) {
    if (call.arguments().size() > 1)
        refuse("unexpected argument {}; `batch` takes one job", quote(call.arguments()[1]));
    if (call.has("slurm") && call.has("shard")) refuse("give only one of --slurm and --shard");
    if (!call.has("slurm")) call.refuse_flags(kSlurmFlags, "without --slurm");
    const SlurmOptions slurm = slurm_options(call);
    const std::string part = call.has("shard") ? call.text("shard") : "1/1";
    const Shard shard = at_place("--shard", [&] { return Shard::parse(part); });
    JobFlags flags;
    if (call.has("seed")) flags.seed = call.seed();
    if (call.has("engine")) flags.engine = call.text("engine");
    const Job job = read_job_file(call.arguments().front(), call.catalogue(), flags, call.monitor());
    const JobFolder folder(output_folder(call, job.name, "batches"));
    if (call.has("dry-run")) return show_plan(call, job, folder, shard);

    if (call.has("slurm")) return submit(call, job, folder, slurm);
    begin_job(job, folder, shard, call.has("allow-other-engine"), call.monitor());
    const std::vector<Chain> chains = shard.of(chains_of(job));
    const std::size_t failures =
        run_chains(job, chains, folder, call.has("allow-other-engine"), call.monitor());
    if (shard.count == 1) return show_results(call, job, folder);
    const std::vector<Progress> entrants = progress_of(job, chains, folder);
    call.answer(to_json(job, entrants), fmt::format("Shard {} is in {}.\n\n{}", shard.text(),
                                                    folder.path().string(), progress_text(job, entrants)));
    fail_on_steps(failures);
}

void show_status(const Call& call) {
    if (call.arguments().size() != 2) refuse("usage: fairylab batch status DIR");
    call.refuse_flags(kFolderFlags, "with `batch status`");
    const JobFolder folder(call.arguments()[1]);
    const Job job = folder.read_plan();
    const std::vector<Progress> entrants = progress_of(job, chains_of(job), folder);
    Json json = to_json(job, entrants);
    std::string text = fmt::format("{}\n{}", plan_text(job), progress_text(job, entrants));
    std::vector<std::string> shards;
    for (const Shard shard : shards_in(job, folder)) {
        if (shard.count > 1) shards.push_back(shard.text());
    }
    json["shards"] = shards;
    if (!shards.empty()) text += fmt::format("Shards begun here: {}.\n", join(shards, ", "));
    try {
        const std::vector<std::string> queued = queued_in_slurm(folder);
        json["slurm_jobs"] = queued;
        if (!queued.empty()) text += fmt::format("In Slurm's queue: {}.\n", join(queued, ", "));
    } catch (const std::runtime_error& error) {
        call.monitor().warn(fmt::format("Slurm's queue is unknown: {}", error.what()));
    }
    call.answer(json, text);
}

void merge(const Call& call) {
    if (call.arguments().size() < 2) refuse("usage: fairylab batch merge DIR... [-o DIR]");
    const std::vector<JobFolder> folders(call.arguments().begin() + 1, call.arguments().end());
    const Job job = job_of_shards(folders);
    const JobFolder target(folders.size() == 1 && !call.has("output")
                               ? folders.front().path()
                               : output_folder(call, job.name, "batches"));
    merge_shards(job, folders, target, call.has("allow-other-engine"), call.monitor());
    show_results(call, job, target);
}

void run_task(const Call& call) {
    if (call.arguments().size() != 3) refuse("usage: fairylab batch task ARRAY.json NUMBER");
    call.refuse_flags(kFolderFlags, "with `batch task`");
    fail_on_steps(run_slurm_task(
        call.arguments()[1], parse_number<std::size_t>(call.arguments()[2], 0, kMostGames), call.monitor()));
}

void batch_main(const Call& call) {
    const std::map<std::string, void (*)(const Call&)> verbs{
        {"status", show_status}, {"merge", merge}, {"task", run_task}};
    const std::string& first = call.arguments().front();
    const auto verb = verbs.find(first);
    if (verb == verbs.end()) {
        const std::string hint = did_you_mean(first, std::array<std::string, 2>{"status", "merge"});
        if (call.arguments().size() > 1 && !hint.empty())
            refuse("batch has no command {}{}", quote(first), hint);
        return run_batch(call);
    }
    const std::string here = fmt::format("with `batch {}`", first);
    call.refuse_flags(kRunFlags, here);
    call.refuse_flags(kSlurmFlags, here);
    verb->second(call);
}

}  // namespace

Command batch_command() {
    std::vector<Flag> flags(kFolderFlags.begin(), kFolderFlags.end());
    flags.insert(flags.end(), kRunFlags.begin(), kRunFlags.end());
    flags.insert(flags.end(), kSlurmFlags.begin(), kSlurmFlags.end());
    return {"batch",
            "JOB.json | status DIR | merge DIR...",
            "Compare many variants in one job, here or on a cluster",
            1,
            kAnyNumber,
            flags,
            batch_main};
}

}  // namespace fairylab::cli
