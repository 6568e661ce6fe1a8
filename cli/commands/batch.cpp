#include "analysis/batch/job_file.hpp"
#include "analysis/report/report.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/job_flags.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"
#include "jobs/runner.hpp"
#include "jobs/slurm.hpp"
#include "tuner/training/gate.hpp"

namespace fairylab::cli {
namespace {

std::vector<Flag> batch_flags() {
    return with_job_flags(
        {{"output,o", "DIR", "keep the work and results in DIR, and resume from it (default: batches/JOB)"},
         {"engine", "SPEC", "cross-check the answers with this player, such as cmd=fairy-stockfish"}});
}

jobs::Store store_for(const Call& call, const std::string& job_name) {
    return jobs::Store(output_folder(call, job_name, "batches"), call.has("allow-other-engine"));
}

void show_results(const Call& call, const BatchPlan& batch) {
    const auto& [job, folder] = batch;
    const JobResults results = collect_results(job, folder, call.monitor());
    write_results(job, results, folder, call.monitor());
    write_report(call, folder);
    call.monitor().note(fmt::format("The results are in {}{} and {}.\n",
                                    (folder / jobs::kResultsFile).string(),
                                    job.wants_balance ? ", results.csv" : "", jobs::kReportFile));
    call.answer(to_json(job, results),
                blocks_text({comparison_table_text(results.comparison), job_notes_text(results)}));
    fail_on_casualties(results);
}

/// A job file, or the plan.json or the report of any command.
Preset preset_of_file(const Call& call, const Path& path) {
    Json record;
    const bool is_report = to_lower(path.extension().string()).starts_with(".htm");
    if (is_report) {
        record = plan_in_report(path);
    } else {
        jobs::damage_of(path, [&] { record = read_json_file(path, std::identity()); });
    }
    if (record.contains("command") && record.contains("definition")) {
        call.refuse_flags(std::array{Flag{"seed", "", ""}, Flag{"engine", "", ""}},
                          "with the plan of another command");
        return at_place(path.string(),
                        [&] { return preset_in(record, store_for(call, text_field(record, "variant"))); });
    }
    JobFlags flags;
    if (call.has("seed")) flags.seed = call.seed();
    if (call.has("engine")) flags.engine = call.text("engine");
    Job job = is_report ? at_place(path.string(), [&] { return job_of_plan(record, flags, call.monitor()); })
                        : read_job_file(path, call.catalogue(), flags, call.monitor());
    const jobs::Store store = store_for(call, job.name);
    if (began_in_first_release(store)) job.keep_to_first_release();
    return BatchPlan{std::move(job), store};
}

void run_batch(const Call& call) {
    if (call.arguments().size() > 1)
        refuse("unexpected argument {}; `batch` takes one job", quote(call.arguments()[1]));
    shard_flag(call);  // a bad call is refused before the job is read
    carry_out(call, preset_of_file(call, call.arguments().front()));
}

void show_status(const Call& call) {
    if (call.arguments().size() != 2) refuse("usage: fairylab batch status DIR");
    const jobs::Plan plan = read_plan(jobs::Store(call.arguments()[1]), plan_in);
    const std::vector<jobs::Progress> subjects = progress_of(plan, plan.all());
    Json json = to_json(plan, subjects);
    std::string text = fmt::format("{}\n{}", summary_text(plan), progress_text(plan, subjects));
    std::vector<std::string> shards;
    for (const jobs::Shard shard : shards_in(plan)) {
        if (shard.count > 1) shards.push_back(shard.text());
    }
    json["shards"] = shards;
    if (!shards.empty()) text += fmt::format("Shards begun here: {}.\n", join(shards, ", "));
    try {
        const std::vector<std::string> queued = queued_in_slurm(plan.store);
        json["slurm_jobs"] = queued;
        if (!queued.empty()) text += fmt::format("In Slurm's queue: {}.\n", join(queued, ", "));
    } catch (const std::runtime_error& error) {
        call.monitor().warn(fmt::format("Slurm's queue is unknown: {}", error.what()));
    }
    call.answer(json, text);
}

void merge(const Call& call) {
    if (call.arguments().size() < 2) refuse("usage: fairylab batch merge DIR... [-o DIR]");
    const std::vector<Path> folders(call.arguments().begin() + 1, call.arguments().end());
    const std::vector<jobs::Plan> shards = jobs::plans_of_shards(folders, plan_in);
    const jobs::Store store = folders.size() == 1 && !call.has("output")
                                  ? jobs::Store(folders.front(), call.has("allow-other-engine"))
                                  : store_for(call, shards.front().name);
    const Preset preset = preset_in(shards.front().record, store);
    const jobs::Plan target = plan_in(shards.front().record, store);
    merge_shards(shards, target, call.monitor());
    // What was damaged is made again here, but what failed is not tried again.
    find_damage(target, target.all(), call.monitor());
    jobs::Selection untried = target.all();
    std::erase_if(untried, [&](std::size_t i) { return target.tasks[i].failure().has_value(); });
    run_tasks(target, untried, call.monitor());
    if (const auto* batch = std::get_if<BatchPlan>(&preset)) return show_results(call, *batch);
    for (const jobs::Task& task : target.tasks) {
        if (const auto failure = task.failure()) throw std::runtime_error(*failure);
    }
    carry_out(call, preset);
}

void run_task(const Call& call) {
    if (call.arguments().size() != 3) refuse("usage: fairylab batch task ARRAY.json NUMBER");
    fail_on_steps(jobs::run_slurm_task(call.arguments()[1],
                                       parse_number<std::size_t>(call.arguments()[2], 0, kMostGames), plan_in,
                                       call.monitor()));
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
    std::vector<Flag> useless = batch_flags();
    std::erase_if(useless, [&](const Flag& flag) {
        return first == "merge" && (flag.long_name() == "output" || flag.name == kOtherEngineFlag.name);
    });
    call.refuse_flags(useless, fmt::format("with `batch {}`", first));
    verb->second(call);
}

}  // namespace

void run_and_answer(const Call& call, const BatchPlan& batch) {
    jobs::run(plan_of(batch), call.monitor());
    show_results(call, batch);
}

Command batch_command() {
    return {"batch",
            "JOB.json | REPORT.html | status DIR | merge DIR...",
            "Compare many variants in one job, here or on a cluster",
            1,
            kAnyNumber,
            batch_flags(),
            batch_main};
}

}  // namespace fairylab::cli
