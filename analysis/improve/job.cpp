#include "analysis/improve/job.hpp"

#include "jobs/shards.hpp"

namespace fairylab {
namespace {

Json record_with(const VariantPtr& variant, Aim aim, Job settings) {
    settings.add(variant);
    return {{"aim", name_of(aim)}, {"nodes", settings.nodes}, {"job", to_json(settings)}};
}

Json improvement_record(const ImprovementPlan& improvement) {
    Json record = record_with(improvement.variant, improvement.aim, improvement.settings);
    for (const Candidate& candidate : improvement.candidates)
        record["candidates"].push_back(
            {{"change", candidate.description}, {"options", options_json(candidate)}});
    if (improvement.moves > 0) record["length"] = improvement.moves;
    return record;
}

std::shared_ptr<jobs::StepPlans> plans_of_race(const Race& start, const jobs::Store& store) {
    return std::make_shared<jobs::StepPlans>([race = start, store, is_first = true]() mutable {
        const bool has_results = !std::exchange(is_first, false) && !race.is_decided();
        if (has_results) race.place(collect_results(race.next_job(), store, Monitor()));
        jobs::Plan next = plan_of(race.next_job(), store);
        // With no candidate that can be measured there is nothing more to play, and the answer says why.
        if (has_results && !race.placings().front().shortfall) next.tasks.clear();
        return next;
    });
}

/// The original as the confirmation plays it, which is where a report finds its games.
jobs::Plan plan_of_original(const VariantPtr& variant, Job settings, const jobs::Store& store) {
    settings.seed = Race::confirming_seed(settings);
    settings.add(variant);
    return plan_of(settings, store);
}

void publish_answer(const jobs::Plan& job, const Json& answer, Monitor& monitor) {
    job.store.write(fmt::format("improve-{}.json", text_field(answer, "aim")), pretty_text(answer), monitor);
    job.write_results(jobs::as_results("improvements", answer), monitor);
}

}  // namespace

jobs::Plan plan_of(const ImprovementPlan& improvement) {
    const jobs::Store store(improvement.folder, improvement.allow_other_engine);
    const Job& settings = improvement.settings;
    const Race race(improvement);
    const auto plans = plans_of_race(race, store);
    jobs::Plan plan(store, "improve", improvement.variant, improvement_record(improvement));
    plan.kind = "race of changes";
    if (settings.weights == WeightsChoice::Tuned && !race.is_decided())
        plan.summary.emplace_back("Each candidate is tuned once");
    std::vector<jobs::StepOutline> steps;
    std::uint64_t games_before = 0;
    for (const auto& [runners, games] : race.rounds()) {
        const std::string stage = fmt::format("round-{}", steps.size() + 1);
        steps.push_back(steps.empty() ? outline_like(*plans->of(0), stage, runners)
                                      : jobs::StepOutline{stage, runners, runners * (games - games_before),
                                                          settings.nodes.front()});
        plan.summary.push_back(fmt::format("Round {}: {} candidates, to {} games each at {} nodes a move",
                                           steps.size(), runners, games, settings.nodes.front()));
        games_before = games;
    }
    // The winner is taken to cost what the original does.
    const jobs::Plan half = plan_of_original(improvement.variant, settings, store);
    steps.push_back(outline_like(
        half, "confirm",
        2 * (settings.weights == WeightsChoice::Tuned ? settings.replicates_played() : half.tasks.size()),
        2));
    add_steps(plan, plans, steps);
    plan.summary.emplace_back("Then the original and the winner afresh:");
    for (const std::string& line : half.summary) plan.summary.push_back("  " + line);
    plan.subjects = half.subjects;
    plan.subjects.front().promises = {{"improvements", "race of changes"}};
    return plan;
}

jobs::Plan plan_of(const RepairPlan& repair) {
    const jobs::Store store(repair.folder, repair.allow_other_engine);
    Json record = record_with(repair.variant, repair.aim, repair.settings);
    record["search"] = to_json(repair.scope);
    jobs::Plan plan(store, "improve", repair.variant, record);
    plan.kind = "search for repairs";
    const RepairSearch search(repair);
    plan.summary = search.summary();
    add_steps(plan, std::make_shared<jobs::StepPlans>([own = search]() mutable { return own.next_plan(); }),
              search.outline());
    plan.subjects = {search.original()};
    plan.subjects.front().promises = {{"improvements", "repairs"}};
    return plan;
}

RepairPlan repair_in(const Json& record, const jobs::Store& store) {
    const Aim aim = aim_named(text_field(record, "aim"));
    RepairPlan plan{jobs::variant_in(record),
                    aim,
                    repair_scope_from_json(object_field(record, "search"), aim),
                    Job(object_field(record, "job")).settings_only(),
                    store.path(),
                    store.allows_other_engine()};
    at_place("keep", [&] { return Kept(plan.variant->rules(), plan.scope.kept); });
    return plan;
}

Json run_repair(const RepairPlan& plan, Monitor& monitor) {
    const jobs::Plan job = plan_of(plan);
    jobs::run(job, monitor);
    Json answer = RepairSearch(plan).answer(monitor);
    publish_answer(job, answer, monitor);
    return answer;
}

ImprovementPlan improvement_in(const Json& record, const jobs::Store& store) {
    const VariantPtr variant = jobs::variant_in(record);
    std::vector<Candidate> candidates;
    for (const Json& candidate : list_field(record, "candidates"))
        candidates.push_back(
            candidate_of(*variant, text_field(candidate, "change"),
                         {variant->name(), variant->name(), "", 0, options_field(candidate)}));
    const Aim aim = aim_named(text_field(record, "aim"));
    return {variant,
            aim,
            candidates,
            Job(object_field(record, "job")).settings_only(),
            store.path(),
            store.allows_other_engine(),
            aim == Aim::Length ? integer_field(record, "length", 1, RepairScope::kMostMoves) : 0};
}

Improvement run_improvement(const ImprovementPlan& plan, Monitor& monitor) {
    const jobs::Plan job = plan_of(plan);
    jobs::run(job, monitor);
    Improvement improvement = improve(plan, monitor);
    publish_answer(job, to_json(plan, improvement), monitor);
    return improvement;
}

}  // namespace fairylab
