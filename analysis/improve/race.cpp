#include "analysis/improve/race.hpp"

#include <algorithm>

#include "analysis/balance/verdict.hpp"
#include "analysis/improve/repair.hpp"
#include "engine/edit/changes.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kThinning = 3;

}  // namespace

Placing placing_of(const Target& target, const Comparison& comparison, std::size_t contender) {
    const Balance& balance = comparison.contenders[contender].budgets.front();
    const Fairness fairness = verdict_on(comparison, contender, 0).fairness;
    return {0,
            balance.games,
            shortfall(target, balance),
            balance[Measure::WhiteScore].estimate.value_or(Estimate()).value,
            balance[Measure::DrawRate].estimate.value_or(Estimate()).value,
            balance.forced_winner ? "one side has a forced win" : balance[Measure::WhiteScore].reason,
            fairness == Fairness::FavoursWhite || fairness == Fairness::FavoursBlack};
}

void fail_the_race(std::span<const Candidate> candidates, std::span<const Placing> placings) {
    std::string message = "no candidate can be measured";
    for (const Placing& placing : placings)
        message +=
            fmt::format("\n  {}, after {}: {}", candidates[placing.candidate].description,
                        count_text(placing.games, "game"),
                        placing.trouble.empty() ? "it was left behind in an early round" : placing.trouble);
    throw std::runtime_error(message);
}

void fail_on_first_casualty(const JobResults& results) {
    if (!results.casualties.empty())
        throw std::runtime_error(results.casualties.front().standing.name + ": " +
                                 results.casualties.front().cause);
}

Race::Race(ImprovementPlan plan) : plan_(std::move(plan)) {
    refuse_if_over(Game(plan_.variant));
    if (plan_.candidates.empty())
        refuse("no change suggests itself for {}; give some with --change", plan_.variant->name());
    while (placings_.size() < plan_.candidates.size()) placings_.push_back({placings_.size()});
    for (std::size_t left = placings_.size(); left > 1; left = (left + kThinning - 1) / kThinning)
        rounds_.emplace_back(left, 0);
    constexpr std::uint64_t kFewestGames = 20;
    std::uint64_t games = plan_.settings.games / 2;
    for (auto round = rounds_.rbegin(); round != rounds_.rend(); ++round, games /= kThinning)
        round->second = std::max(games, kFewestGames);
}

std::uint64_t Race::confirming_seed(const Job& settings) {
    // A larger run must not build on games whose verdict made the user ask for it.
    return seed_of_step(settings.seed, fmt::format("confirmation {}", settings.games));
}

IniSection Race::winning_section() const {
    return section_of(*plan_.variant, plan_.candidates[placings_.front().candidate],
                      improved_name(*plan_.variant));
}

Job Race::next_job() const {
    Job job = plan_.settings;
    if (is_decided()) {
        job.name = "confirmation";
        job.seed = confirming_seed(job);
        job.add(plan_.variant);
        job.add(std::make_shared<const Variant>(child_rules(*plan_.variant, winning_section())));
        return job;
    }
    const auto [runners, games] = rounds_[rounds_run_];
    job.name = fmt::format("round {} of {}", rounds_run_ + 1, rounds_.size());
    job.seed = seed_of_step(job.seed, "race");
    job.games = games;
    job.replicates = 1;
    job.nodes.resize(1);
    for (const Placing& runner : std::span(placings_).first(runners)) {
        const Candidate& candidate = plan_.candidates[runner.candidate];
        Entrant entrant({candidate.description, job.entrants.size()}, candidate.variant);
        entrant.swapped_start.reset();  // only the game as it would be played counts here
        job.add(std::move(entrant));
    }
    return job;
}

void Race::place(const JobResults& results) {
    const auto [count, games] = rounds_[rounds_run_];
    const std::span runners = std::span(placings_).first(count);
    for (Placing& runner : runners) runner = {runner.candidate, games};
    for (std::size_t i = 0; i < results.comparison.contenders.size(); ++i) {
        Placing& runner = runners[results.comparison.contenders[i].standing.family];
        const std::size_t candidate = runner.candidate;
        (runner = placing_of(target(), results.comparison, i)).candidate = candidate;
    }
    for (const auto& [standing, cause] : results.casualties) runners[standing.family].trouble = cause;
    std::ranges::stable_sort(runners, {}, [&](const Placing& runner) {
        // The other aims count unfairness themselves.
        return std::tuple(!runner.shortfall,
                          (plan_.aim == Aim::Decisive || plan_.aim == Aim::Length) && runner.is_unfair,
                          runner.shortfall);
    });
    ++rounds_run_;
}

Improvement Race::conclude(JobResults results) const {
    fail_on_first_casualty(results);
    const Balance& before = results.comparison.contenders.front().budgets.back();
    const Balance& after = results.comparison.contenders.back().budgets.back();
    Finding gained = judgement_of(target(), before, after, 1).gain;
    return {placings_, next_job(), std::move(results), std::move(gained), section_text(winning_section())};
}

Improvement improve(const ImprovementPlan& plan, Monitor& monitor) {
    Race race(plan);
    const auto results = [&] {
        return run_job(race.next_job(), jobs::Store(plan.folder), plan.allow_other_engine, monitor);
    };
    while (!race.is_decided()) {
        race.place(results());
        if (!race.placings().front().shortfall) fail_the_race(plan.candidates, race.placings());
    }
    return race.conclude(results());
}

Json to_json(const ImprovementPlan& plan, const Improvement& improvement) {
    Json json{{"format", 1},
              {"variant", plan.variant->name()},
              {"rules", plan.variant->hash()},
              {"aim", name_of(plan.aim)},
              {"nodes", plan.settings.nodes.back()},
              {"winner", plan.candidates[improvement.placings.front().candidate].description},
              {"confirmed", improvement.is_confirmed()}};
    put(json, "gain", improvement.gain);
    if (plan.moves > 0) json["length"] = plan.moves;
    json["ini"] = improvement.section;
    Json& repair = json["repairs"].emplace_back(
        repair_json(*plan.variant, plan.candidates[improvement.placings.front().candidate],
                    improvement.confirmation.comparison, {improvement.gain}));
    repair["recommended"] = true;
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
