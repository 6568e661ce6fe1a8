#include "analysis/improve/job.hpp"

#include <mutex>

#include <oneapi/tbb/task_arena.h>

#include "jobs/progress.hpp"
#include "jobs/shards.hpp"

namespace fairylab {
namespace {

/// The plans of a race's rounds and of its confirmation, as far as the store's results decide them.
class RacePlans {
public:
    RacePlans(ImprovementPlan improvement, jobs::Store store)
        : improvement_(std::move(improvement)), store_(std::move(store)), race_(improvement_) {}

    [[nodiscard]] const Race& race() const { return race_; }

    /// Null while an earlier round is unfinished.
    std::shared_ptr<const jobs::Plan> of_round(std::size_t round) {
        const std::scoped_lock turn(mutex_);
        while (plans_.size() <= round) {
            if (!plans_.empty() && !place_last_round()) return nullptr;
            jobs::Plan next = plan_of(race_.next_job(), store_);
            // With no candidate that can be measured there is nothing more to play, and the answer says why.
            if (!plans_.empty() && !race_.leader().shortfall) next.tasks.clear();
            plans_.push_back(std::make_shared<const jobs::Plan>(std::move(next)));
        }
        return plans_[round];
    }

private:
    bool place_last_round() {
        const jobs::Plan& last = *plans_.back();
        Monitor quiet;
        const auto is_sound = [](const jobs::Task& task) {
            return !task.is_done() ||
                   !jobs::damage_of(task.result.path, [&] { task.result.check(task.result.path); });
        };
        if (jobs::total_of(progress_of(last, last.all())).state() < jobs::Progress::State::Failed ||
            !std::ranges::all_of(last.tasks, is_sound))
            return false;
        // Or this thread, while it waits for the others, might take up a task that wants the mutex.
        tbb::this_task_arena::isolate([&] { race_.place(collect_results(race_.next_job(), store_, quiet)); });
        return true;
    }

    ImprovementPlan improvement_;
    jobs::Store store_;
    std::mutex mutex_;
    Race race_;
    std::vector<std::shared_ptr<const jobs::Plan>> plans_;
};

Json improvement_record(const ImprovementPlan& improvement) {
    Job settings = improvement.settings;
    settings.add(improvement.variant);
    Json record{{"aim", name_of(improvement.aim)}, {"nodes", settings.nodes}, {"job", to_json(settings)}};
    for (const Candidate& candidate : improvement.candidates) {
        Json& entry = record["candidates"].emplace_back(
            Json{{"change", candidate.description}, {"options", Json::array()}});
        for (const IniEntry& option : candidate.entries)
            entry["options"].push_back({{"option", option.key}, {"value", option.value}});
    }
    return record;
}

/// Who runs in a round is not known beforehand. So each task of it stands for a shard of that round's plan.
jobs::Selection add_round(jobs::Plan& plan, const std::shared_ptr<RacePlans>& plans, const std::string& stage,
                          std::size_t shards, const jobs::Progress& cost, const jobs::Selection& needs) {
    const std::size_t round = plan.stages.size();
    plan.stages.push_back(stage);
    jobs::Selection added;
    for (jobs::Shard shard{1, shards}; shard.number <= shards; ++shard.number) {
        jobs::Task task{.stem = plan.store / fmt::format("{}-{}", stage, shard.number),
                        .games = cost.games / shards + (shard.number <= cost.games % shards),
                        .nodes = static_cast<std::uint64_t>(cost.nodes_a_ply_left) /
                                 std::max<std::uint64_t>(cost.games, 1),
                        .stands_for =
                            [plans, round, shard] {
                                const auto known = plans->of_round(round);
                                return jobs::Share{known, known ? shard.of(*known) : jobs::Selection()};
                            },
                        .stage = stage};
        const bool confirms = round == plans->race().rounds().size();
        added.push_back(confirms ? plan.add(std::move(task), needs)
                                 : plan.add_shared(std::move(task), stage, needs));
    }
    return added;
}

/// All of a plan's games and what they cost, whether they are played or not.
jobs::Progress cost_of(const jobs::Plan& plan, std::uint64_t times) {
    jobs::Progress cost;
    for (const jobs::Task& task : plan.tasks)
        cost.add(
            {.games = times * task.games,
             .nodes_a_ply_left = static_cast<double>(times * task.games) * static_cast<double>(task.nodes)});
    return cost;
}

}  // namespace

jobs::Plan plan_of(const ImprovementPlan& improvement) {
    const jobs::Store store(improvement.folder, improvement.allow_other_engine);
    const auto plans = std::make_shared<RacePlans>(improvement, store);
    jobs::Plan plan(store, "improve", improvement.variant, improvement_record(improvement));
    plan.kind = "race of changes";
    plan.stages.clear();
    if (improvement.settings.weights == WeightsChoice::Tuned && !plans->race().is_decided())
        plan.summary.emplace_back("Each candidate is tuned once");
    jobs::Selection before;
    std::uint64_t games_before = 0;
    for (const auto& [runners, games] : plans->race().rounds()) {
        const std::uint64_t more = runners * (games - games_before);
        const jobs::Progress cost =
            before.empty()
                ? cost_of(*plans->of_round(0), 1)
                : jobs::Progress{
                      .games = more,
                      .nodes_a_ply_left = static_cast<double>(more * improvement.settings.nodes.front())};
        before =
            add_round(plan, plans, fmt::format("round-{}", plan.stages.size() + 1), runners, cost, before);
        plan.summary.push_back(fmt::format("Round {}: {} candidates, to {} games each at {} nodes a move",
                                           plan.stages.size(), runners, games,
                                           improvement.settings.nodes.front()));
        games_before = games;
    }
    // The winner is taken to cost what the original does.
    Job original = improvement.settings;
    original.seed = Race::confirming_seed(improvement.settings);
    original.add(improvement.variant);
    const jobs::Plan half = plan_of(original, store);
    add_round(
        plan, plans, "confirm",
        2 * (original.weights == WeightsChoice::Tuned ? original.replicates_played() : half.tasks.size()),
        cost_of(half, 2), before);
    plan.summary.emplace_back("Then the original and the winner afresh:");
    for (const std::string& line : half.summary) plan.summary.push_back("  " + line);
    plan.subjects = half.subjects;
    plan.subjects.front().promises = {{"improvements", "race of changes"}};
    return plan;
}

ImprovementPlan improvement_in(const Json& record, const jobs::Store& store) {
    const VariantPtr variant = jobs::variant_in(record);
    std::vector<Candidate> candidates;
    for (const Json& candidate : list_field(record, "candidates")) {
        IniSection section{variant->name(), variant->name(), "", 0, {}};
        for (const Json& option : list_field(candidate, "options"))
            section.entries.push_back({text_field(option, "option"), text_field(option, "value")});
        candidates.push_back(candidate_of(*variant, text_field(candidate, "change"), section));
    }
    return {variant,      aim_named(text_field(record, "aim")),
            candidates,   Job(object_field(record, "job")).settings_only(),
            store.path(), store.allows_other_engine()};
}

Improvement run_improvement(const ImprovementPlan& plan, Monitor& monitor) {
    const jobs::Plan job = plan_of(plan);
    jobs::run(job, monitor);
    Improvement improvement = improve(plan, monitor);
    const Json json = to_json(plan, improvement);
    job.store.write(fmt::format("improve-{}.json", name_of(plan.aim)), pretty_text(json), monitor);
    job.write_results(jobs::as_results("improvements", json), monitor);
    return improvement;
}

}  // namespace fairylab
