#include "analysis/improve/race.hpp"

#include <algorithm>

#include "analysis/balance/verdict.hpp"
#include "engine/edit/changes.hpp"
#include "support/json.hpp"
#include "tuner/work_folder.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kThinning = 3;

/// The games that each candidate has by the end of each round. The last has half the confirmation's.
std::vector<std::uint64_t> schedule(std::size_t candidates, std::uint64_t confirming_games) {
    constexpr std::uint64_t kFewest = 20;
    std::vector<std::uint64_t> rounds;
    for (std::uint64_t games = confirming_games / 2; candidates > 1; games /= kThinning) {
        rounds.insert(rounds.begin(), std::max(games, kFewest));
        candidates = (candidates + kThinning - 1) / kThinning;
    }
    return rounds;
}

void place(Placing& placing, Aim aim, const Balance& balance) {
    placing.shortfall = shortfall(aim, balance);
    placing.white_score = balance[Measure::WhiteScore].estimate.value_or(Estimate()).value;
    placing.draw_rate = balance[Measure::DrawRate].estimate.value_or(Estimate()).value;
    placing.trouble =
        balance.forced_winner ? "one side has a forced win" : balance[Measure::WhiteScore].reason;
}

/// Plays on with the `runners`, and sorts them.
void run_round(const ImprovementPlan& plan, Job job, std::span<Placing> runners, Monitor& monitor) {
    for (const Placing& runner : runners) {
        const Candidate& candidate = plan.candidates[runner.candidate];
        Entrant entrant({candidate.description, job.entrants.size()}, candidate.variant);
        entrant.swapped_start.reset();  // only the game as it would be played counts here
        job.add(std::move(entrant));
    }
    const JobResults results = run_job(job, JobFolder(plan.folder), plan.allow_other_engine, monitor);
    for (Placing& runner : runners) runner = {runner.candidate, job.games};
    for (std::size_t i = 0; i < results.comparison.contenders.size(); ++i) {
        const auto& [standing, budgets] = results.comparison.contenders[i];
        const Fairness fairness = verdict_on(results.comparison, i, 0).fairness;
        Placing& runner = runners[standing.family];
        place(runner, plan.aim, budgets.front());
        runner.is_unfair = fairness == Fairness::FavoursWhite || fairness == Fairness::FavoursBlack;
    }
    for (const auto& [standing, cause] : results.casualties) runners[standing.family].trouble = cause;
    std::ranges::stable_sort(runners, {}, [&](const Placing& runner) {
        // The other aims count unfairness themselves.
        return std::tuple(!runner.shortfall, plan.aim == Aim::Decisive && runner.is_unfair, runner.shortfall);
    });
}

std::vector<Placing> race(const ImprovementPlan& plan, Monitor& monitor) {
    std::vector<Placing> placings;
    placings.reserve(plan.candidates.size());
    while (placings.size() < plan.candidates.size()) placings.push_back({placings.size()});
    const std::vector<std::uint64_t> rounds = schedule(placings.size(), plan.settings.games);
    std::span<Placing> runners = placings;
    for (std::size_t round = 0; round < rounds.size(); ++round) {
        Job job = plan.settings;
        job.name =
            fmt::format("round {} of {}, with {} candidates", round + 1, rounds.size(), runners.size());
        job.seed = seed_of_step(job.seed, "race");
        job.games = rounds[round];
        job.replicates = 1;
        run_round(plan, std::move(job), runners, monitor);
        if (!runners.front().shortfall)
            throw std::runtime_error("no candidate can be measured; of the first, " +
                                     runners.front().trouble);
        runners = runners.first((runners.size() + kThinning - 1) / kThinning);
    }
    return placings;
}

}  // namespace

Improvement improve(const ImprovementPlan& plan, Monitor& monitor) {
    const Variant& original = *plan.variant;
    if (plan.candidates.empty())
        refuse("no change suggests itself for {}; give some with --change", original.name());
    std::vector<Placing> placings = race(plan, monitor);

    const IniSection section{original.name() + "-improved", original.name(), "", 0,
                             plan.candidates[placings.front().candidate].entries};
    Job job = plan.settings;
    job.name = "confirmation";
    // A larger run must not build on games whose verdict made the user ask for it.
    job.seed = seed_of_step(job.seed, fmt::format("confirmation {}", job.games));
    job.add(plan.variant);
    job.add(std::make_shared<const Variant>(child_rules(original, section)));
    JobResults results = run_job(job, JobFolder(plan.folder), plan.allow_other_engine, monitor);
    if (!results.casualties.empty())
        throw std::runtime_error(results.casualties.front().standing.name + ": " +
                                 results.casualties.front().cause);

    const Balance& before = results.comparison.contenders.front().budgets.front();
    const Balance& after = results.comparison.contenders.back().budgets.front();
    Finding gained = after.forced_winner ? Finding::unknown("the change gives one side a forced win")
                                         : gain(plan.aim, before, after);
    return {std::move(placings), std::move(job), std::move(results), std::move(gained),
            section_text(section)};
}

Json to_json(const ImprovementPlan& plan, const Improvement& improvement) {
    Json json{{"format", 1},
              {"variant", plan.variant->name()},
              {"rules", plan.variant->hash()},
              {"aim", name_of(plan.aim)},
              {"nodes", plan.settings.nodes.front()},
              {"winner", plan.candidates[improvement.placings.front().candidate].description},
              {"confirmed", improvement.is_confirmed()}};
    put(json, "gain", improvement.gain);
    json["ini"] = improvement.section;
    for (const Placing& placing : improvement.placings) {
        const Candidate& candidate = plan.candidates[placing.candidate];
        Json entry{{"change", candidate.description},
                   {"rules", candidate.variant->hash()},
                   {"games", placing.games}};
        for (const IniEntry& option : candidate.entries) entry["options"][option.key] = option.value;
        if (placing.shortfall) {
            entry["race"] = {{"shortfall", *placing.shortfall},
                             {"white_score", placing.white_score},
                             {"draw_rate", placing.draw_rate},
                             {"unfair", placing.is_unfair}};
        } else if (!placing.trouble.empty()) {
            entry["error"] = placing.trouble;
        }
        json["candidates"].push_back(std::move(entry));
    }
    json["confirmation"] = to_json(improvement.confirming_job, improvement.confirmation);
    return json;
}

}  // namespace fairylab
