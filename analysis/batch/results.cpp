#include "analysis/batch/results.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "analysis/balance/depth.hpp"
#include "analysis/balance/faults.hpp"
#include "analysis/balance/verdict.hpp"
#include "engine/version.hpp"
#include "jobs/runner.hpp"

namespace fairylab {
namespace {

constexpr std::uint64_t kFewReplicates = 5;

struct EntrantResults {
    std::vector<Balance> budgets;
    ByTaskKind<std::optional<std::string>> answers;
    std::optional<std::string> failure;
};

Balance balance_at(std::span<const EntrantTask> tasks, const Rules& rules, std::uint64_t nodes) {
    BalanceSample sample;
    for (const EntrantTask& one : tasks) {
        if (!one.part || one.part->nodes != nodes) continue;
        std::vector<SampledGame>& games = one.part->swapped ? sample.swapped : sample.games;
        for (GameFacts& facts : read_facts_file(rules, one.task.result.path, one.task.games))
            games.push_back({std::move(facts), one.site->replicate, games.size()});
    }
    return measure_balance(rules, {.nodes = nodes}, sample);
}

bool adopted_new_weights(const EntrantTask& one) {
    return one.tunes() && read_json_file(one.task.result.path, [](const Json& weights) {
               const Json& rounds = list_field(field(weights, "origin"), "rounds");
               return std::any_of(rounds.begin(), rounds.end(),
                                  [](const Json& round) { return field(round, "accepted") == true; });
           });
}

std::string damage_text(const InputError& error) {
    return fmt::format("{}; the job's command makes that file again", error.what());
}

/// The balance is kept even if another task failed.
EntrantResults results_of(const std::shared_ptr<const Job>& shared, std::size_t entrant,
                          const jobs::Store& folder) {
    const Job& job = *shared;
    EntrantResults results;
    const std::vector<EntrantTask> tasks = tasks_of(shared, entrant, folder);
    bool has_games = job.wants_balance;
    for (const auto& [task, site, part, schema, is_depth] : tasks) {
        if (!task.is_done()) {
            has_games &= schema != nullptr || is_depth;
            if (!results.failure) results.failure = task.failure().value_or(task.name() + " is not finished");
        } else if (schema != nullptr) {
            try {
                task.result.check(task.result.path);
                results.answers[schema->names.kind] = read_json_file(task.result.path, compact_text);
            } catch (const InputError& error) {
                results.failure = damage_text(error);
            }
        }
    }
    if (!has_games) return results;
    const VariantPtr variant = job.entrants[entrant].variant();
    for (const std::uint64_t nodes : job.nodes)
        results.budgets.push_back(balance_at(tasks, variant->rules(), nodes));
    find_faults(variant, results.budgets);
    if (const auto depth = std::ranges::find_if(tasks, &EntrantTask::is_depth); depth != tasks.end())
        add_depth(depth->task, results.budgets);
    if (!job.entrants[entrant].openings.empty()) {
        for (Balance& balance : results.budgets)
            withhold_verdict(balance, {"start from a file of openings"}, true);
    }
    if (job.weights == WeightsChoice::Tuned && std::ranges::none_of(tasks, adopted_new_weights)) {
        for (Balance& balance : results.budgets)
            balance.warnings.emplace_back(
                "no tuned weights won their match, so it played with those that it began from");
    }
    return results;
}

std::vector<std::string> warnings_of(const Job& job, const std::vector<std::string>& engines) {
    std::vector<std::string> warnings;
    if (job.wants_balance && job.weights != WeightsChoice::Tuned) {
        warnings.emplace_back(
            "the weights were not tuned, so a difference may only show which game the engine knows better");
    } else if (job.wants_balance && job.replicates_played() == 1) {
        warnings.emplace_back(
            "with one replicate the intervals leave out the luck of tuning, so a difference may be no more "
            "than that");
    } else if (job.wants_balance && job.replicates_played() < kFewReplicates) {
        warnings.emplace_back(
            "so few replicates tell little of the luck of tuning, so the intervals are wide whatever the "
            "games");
    }
    if (engines.size() > 1) {
        warnings.push_back("the games may be by any of " + join(engines, " and "));
    } else if (!engines.empty() && engines.front() != this_engine()) {
        warnings.push_back(
            fmt::format("the games are by {}, and this is {}", engines.front(), this_engine()));
    }
    return warnings;
}

}  // namespace

JobResults collect_results(const Job& job, const jobs::Store& folder, const Monitor& monitor) {
    const auto shared = std::make_shared<const Job>(job);
    std::vector<EntrantResults> all(job.entrants.size());
    const auto collect = [&](std::size_t i) {
        monitor.throw_if_stopped();
        try {
            all[i] = results_of(shared, i, folder);
        } catch (const InputError& error) {
            all[i].failure = damage_text(error);
        }
    };
    tbb::parallel_for(std::size_t{0}, all.size(), collect, tbb::simple_partitioner());

    std::vector<Contender> contenders;
    JobResults results{Comparison({}), {}, {}, {}, folder.engines()};
    results.warnings = warnings_of(job, results.engines);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Standing& standing = job.entrants[i].standing;
        auto& [budgets, answers, failure] = all[i];
        if (!budgets.empty()) contenders.push_back({standing, std::move(budgets)});
        for (const TaskSchema* schema : task_schemas()) {
            if (auto& answer = answers[schema->names.kind])
                results.answers[schema->names.kind].emplace_back(standing.name, std::move(*answer));
        }
        if (failure) results.casualties.push_back({standing, std::move(*failure)});
    }
    results.comparison = Comparison(std::move(contenders));
    return results;
}

JobResults run_job(const Job& job, const jobs::Store& folder, bool allow_other_engine, Monitor& monitor) {
    const jobs::Plan plan = plan_of(job, folder.allowing_other_engine(allow_other_engine));
    jobs::find_damage(plan, plan.all(), monitor);
    jobs::run_tasks(plan, plan.all(), monitor);
    return collect_results(job, folder, monitor);
}

Json to_json(const Job& job, const JobResults& results) {
    Json json = to_json(results.comparison);
    for (const TaskSchema* schema : task_schemas()) {
        if (!schema->is_in(job)) continue;
        Json& list = json[schema->names.results] = Json::array();
        for (const auto& [name, text] : results.answers[schema->names.kind])
            list.emplace_back(parse_json(text))["variant"] = name;
    }
    json["failures"] = Json::array();
    for (const auto& [standing, cause] : results.casualties)
        json["failures"].push_back({{"variant", standing.name}, {"error", cause}});
    json["warnings"] = results.warnings;
    json["engines"] = results.engines;
    json["job"] = to_json(job);
    for (const char* name : {"variants", "name", "description"}) json["job"].erase(name);
    json["job"]["hash"] = job.hash();
    return json;
}

void write_results(const Job& job, const JobResults& results, const jobs::Store& folder, Monitor& monitor) {
    folder.write(jobs::kResultsFile, pretty_text(to_json(job, results)), monitor);
    if (job.wants_balance)
        folder.write(jobs::kResultsTable, comparison_csv(results.comparison, results.casualties, job.nodes),
                     monitor);
}

}  // namespace fairylab
