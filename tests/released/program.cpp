// A program of release 0.1, by its paths and names, that runs a little of each layer above the engine. It
// works in the current folder. It stands for programs that we cannot edit, so it must not change when the
// library does.
#include "analysis/balance/armies.hpp"
#include "analysis/balance/from_logs.hpp"
#include "analysis/batch/progress.hpp"
#include "analysis/batch/shards.hpp"
#include "analysis/batch/worker.hpp"
#include "analysis/improve/race.hpp"
#include "analysis/report/contents.hpp"
#include "analysis/report/report.hpp"
#include "analysis/study.hpp"
#include "analysis/values/job.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "expect.hpp"
#include "selfplay/imbalance.hpp"
#include "selfplay/log_reader.hpp"
#include "stats/estimate.hpp"
#include "support/json.hpp"
#include "tuner/training.hpp"

using namespace fairylab;

namespace {

Effort small_effort() {
    return {"small", {40}, 4, 40, {1, 12, 40, 60, 1000}, 10, 50, {10, 100}, {{1, 40, 4, 30}, 8}};
}

bool is_refused(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError&) {
        return true;
    }
    return false;
}

void play_and_tune(const VariantPtr& tiny, Monitor& monitor) {
    EXPECT(men_in_array(tiny->rules(), tiny->rules().foot_type().value()) == 8);
    RunSettings settings(Purpose::Tuning, tiny, {builtin_player("ours", prior_weights(tiny))});
    settings.pace = Pace{.nodes = 50};
    const std::vector<Path> logs{"games.jsonl.zst"};
    EXPECT(play_run(settings, {.games = 30, .log = LogTarget{logs[0]}}, monitor).played == 30);
    const RunTotals more = play_run(settings, {.games = 40, .log = LogTarget{logs[0]}}, monitor);
    EXPECT(more.stored == 30 && more.played == 10);
    std::uint64_t read = 0;
    read_games(logs, monitor, [&](const LoggedGame& game) { EXPECT(game.record.index == read++); });
    EXPECT(read == 40);
    EXPECT(balance_from_logs(logs, monitor).contenders.at(0).budgets.at(0).games == 40);
    EXPECT(values_from_logs(logs, monitor).pieces.size() == 3);

    const Tuning tuning = tune(read_tuning_data(logs, monitor), prior_weights(tiny), 0.5, monitor);
    EXPECT(tuning.positions > 0 && tuning.weights.variant()->hash() == tiny->hash());
    EXPECT(student_975(1e6) > 1.95 && student_975(1e6) < 1.97);
}

void train(const VariantPtr& tiny, Monitor& monitor) {
    const TrainerSettings settings{.variant = tiny, .first_weights = {}, .nodes = 40, .gate_games = 4};
    {
        const WorkFolder folder("own", WorkFolder::settings_of(*tiny, {{"seed", 1}}), monitor);
        folder.write("note.txt", "kept");
        EXPECT(read_text_file(folder / "note.txt") == "kept");
        Trainer trainer(settings, folder, 3, monitor);
        const Round round = trainer.train(40);
        EXPECT(round.games == 40 && round.gate.games() == 4);
        EXPECT(exists(trainer.play("more", Purpose::Balance, 4, 40)));
    }
    EXPECT(is_refused([&] { WorkFolder("own", WorkFolder::settings_of(*tiny, {{"seed", 2}}), monitor); }));

    const TrainingPlan plan{settings, {40}, 2, "training"};
    const Training training = run_training(plan, monitor);
    EXPECT(training.rounds.size() == 2 && to_json(plan, training)["rounds"].size() == 2);
    EXPECT(!weights_hash(read_weights_file(tiny, "training/weights.json")).empty());
}

void study(const VariantPtr& tiny, Monitor& monitor) {
    const Valuation values = run_values({tiny, small_effort().values, "values", {50}}, monitor);
    EXPECT(values.main().pieces.size() == 3 && values.main().games[Method::Imbalance] > 0);

    const StudyPlan plan{tiny, small_effort(), "study"};
    const Study first = run_study(plan, monitor);
    EXPECT(first.rounds.size() == 1 && first.book.size() > 1);
    EXPECT(first.balance.contenders.at(0).budgets.at(0).games == 10);
    EXPECT(to_json(plan, run_study(plan, monitor)) == to_json(plan, first));
    EXPECT(exists(plan.folder / kStudyDefinition));
    const Report report = make_report("study", monitor);
    EXPECT(report.missing.empty() && report.html.find("tiny") != std::string::npos);
    EXPECT(contents_of_study("study", monitor).results.contains("values"));
}

void run_jobs(const VariantPtr& tiny, Monitor& monitor) {
    Job job(small_effort());
    job.name = "job";
    job.replicates = 2;
    job.add(tiny);
    EXPECT(!job.has(Task::Values));
    const std::vector<JobStep> steps = steps_of(job, 0);
    const std::vector<Chain> chains = chains_of(job);
    EXPECT(chains.size() == 2 && steps.size() == 4 && chains[0][0].kind == JobStep::Kind::Tune);

    const JobFolder whole("whole");
    EXPECT(total_of(progress_of(job, chains, whole)).state() == Progress::State::Waiting);
    begin_job(job, whole, Shard(), false, monitor);
    const JobResults results = run_job(job, whole, false, monitor);
    EXPECT(results.casualties.empty() && results.comparison.contenders.at(0).budgets.at(0).games == 8);
    EXPECT(whole.holds(job) && whole.read_plan().hash() == job.hash());
    for (const JobStep& step : steps) EXPECT(whole.is_done(job, step) && !whole.failure_of(job, step));
    const Progress progress = total_of(progress_of(job, chains, whole));
    EXPECT(progress.state() == Progress::State::Done && progress.steps_done == steps.size());
    write_results(job, results, whole, monitor);
    EXPECT(exists(whole / JobFolder::kResultsJson) && exists(whole / JobFolder::kResultsCsv));
    EXPECT(make_report(whole.path(), monitor).missing.empty());
    EXPECT(contents_of_job(whole, monitor).results.contains("variants"));

    const std::vector<JobFolder> parts{JobFolder("part-1"), JobFolder("part-2")};
    for (const Shard shard : {Shard::parse("1/2"), Shard{2, 2}}) {
        const JobFolder& part = parts[shard.number - 1];
        begin_job(job, part, shard, false, monitor);
        EXPECT(run_chains(job, shard.of(chains), part, false, monitor) == 0);
        EXPECT(shards_in(job, part) == std::vector{shard});
    }
    const JobFolder merged("merged");
    merge_shards(job_of_shards(parts), parts, merged, false, monitor);
    EXPECT(to_json(job, collect_results(job, merged, monitor)) == to_json(job, results));

    const std::vector candidates{parse_candidate(*tiny, "stalemateValue=loss"),
                                 parse_candidate(*tiny, "nMoveRule=4")};
    const Improvement improvement =
        improve({tiny, Aim::Decisive, candidates, job.settings_only(), "improvement"}, monitor);
    EXPECT(improvement.placings.size() == 2 && improvement.confirmation.comparison.contenders.size() == 2);
    EXPECT(improvement.section.find(candidates[improvement.placings[0].candidate].entries[0].key) !=
           std::string::npos);
}

}  // namespace

int main() {
    const VariantPtr tiny = variant_from_text(kTinyGame);
    Monitor monitor;
    play_and_tune(tiny, monitor);
    train(tiny, monitor);
    study(tiny, monitor);
    run_jobs(tiny, monitor);
}
