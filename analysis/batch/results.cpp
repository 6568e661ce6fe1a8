#include "analysis/batch/results.hpp"

#include <oneapi/tbb/parallel_for.h>

#include "analysis/balance/faults.hpp"
#include "analysis/balance/verdict.hpp"
#include "analysis/batch/worker.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

constexpr std::uint64_t kFewReplicates = 5;

struct EntrantResults {
    std::vector<Balance> budgets;
    ByTask<std::optional<std::string>> answers;
    std::optional<std::string> failure;
};

Balance balance_at(const Job& job, std::span<const JobStep> steps, const Rules& rules, std::uint64_t nodes,
                   const JobFolder& folder) {
    BalanceSample sample;
    for (const JobStep& step : steps) {
        if (step.kind != JobStep::Kind::Play || step.nodes != nodes) continue;
        std::vector<SampledGame>& games = step.swapped ? sample.swapped : sample.games;
        for (GameFacts& facts : read_facts_file(rules, folder / result_of(job, step), step.games))
            games.push_back({std::move(facts), step.replicate, games.size()});
    }
    return measure_balance(rules, {.nodes = nodes}, sample);
}

bool adopted_any_weights(const Job& job, std::size_t entrant, const JobFolder& folder) {
    const auto has_accepted_round = [](const Json& weights) {
        const Json& rounds = list_field(field(weights, "origin"), "rounds");
        return std::any_of(rounds.begin(), rounds.end(),
                           [](const Json& round) { return field(round, "accepted") == true; });
    };
    for (std::uint64_t replicate = 0; replicate < job.replicates_played(); ++replicate) {
        if (read_json_file(folder / result_of(job, tuning_step(job, entrant, replicate)), has_accepted_round))
            return true;
    }
    return false;
}

std::string damage_text(const InputError& error) {
    return fmt::format("{}; delete that file to have it made again", error.what());
}

std::string read_answer(Task task, const Path& file) {
    return read_json_file(file, [&](const Json& answer) {
        check_format(answer, 1);
        field(answer, std::array{"pieces", "main_lines", "confirmation", "balance"}[index(task)]);
        return compact_text(answer);
    });
}

/// The balance is kept even if another task failed.
EntrantResults results_of(const Job& job, std::size_t entrant, const JobFolder& folder) {
    EntrantResults results;
    const std::vector<JobStep> steps = steps_of(job, entrant);
    bool has_games = job.wants_balance;
    for (const JobStep& step : steps) {
        const std::optional<Task> task = step.task();
        if (folder.is_done(job, step)) {
            try {
                if (task) results.answers[*task] = read_answer(*task, folder / result_of(job, step));
            } catch (const InputError& error) {
                results.failure = damage_text(error);
            }
            continue;
        }
        has_games &= task.has_value();
        if (!results.failure)
            results.failure = folder.failure_of(job, step).value_or(name_of(job, step) + " is not finished");
    }
    if (!has_games) return results;
    const VariantPtr variant = job.entrants[entrant].variant();
    for (const std::uint64_t nodes : job.nodes)
        results.budgets.push_back(balance_at(job, steps, variant->rules(), nodes, folder));
    find_faults(variant, results.budgets);
    if (!job.entrants[entrant].openings.empty()) {
        for (Balance& balance : results.budgets)
            withhold_verdict(balance, {"start from a file of openings"}, true);
    }
    if (job.weights == WeightsChoice::Tuned && !adopted_any_weights(job, entrant, folder)) {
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

JobResults collect_results(const Job& job, const JobFolder& folder, const Monitor& monitor) {
    std::vector<EntrantResults> all(job.entrants.size());
    const auto collect = [&](std::size_t i) {
        monitor.throw_if_stopped();
        try {
            all[i] = results_of(job, i, folder);
        } catch (const InputError& error) {
            all[i].failure = damage_text(error);
        }
    };
    tbb::parallel_for(std::size_t{0}, all.size(), collect, tbb::simple_partitioner());

    std::vector<Contender> contenders;
    JobResults results{Comparison({}), {}, {}, {}, {}};
    try {
        results.engines = folder.engines();
        results.warnings = warnings_of(job, results.engines);
    } catch (const InputError& error) {
        results.warnings = warnings_of(job, {});
        results.warnings.push_back("it is unknown which engine played: " +
                                   without_folder(error.what(), folder.path()));
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        const Standing& standing = job.entrants[i].standing;
        auto& [budgets, answers, failure] = all[i];
        if (!budgets.empty()) contenders.push_back({standing, std::move(budgets)});
        for (const Task task : kTasks) {
            if (auto& answer = answers[task])
                results.answers[task].emplace_back(standing.name, std::move(*answer));
        }
        if (failure) results.casualties.push_back({standing, std::move(*failure)});
    }
    results.comparison = Comparison(std::move(contenders));
    return results;
}

JobResults run_job(const Job& job, const JobFolder& folder, bool allow_other_engine, Monitor& monitor) {
    run_chains(job, chains_of(job), folder, allow_other_engine, monitor);
    return collect_results(job, folder, monitor);
}

Json to_json(const Job& job, const JobResults& results) {
    Json json = to_json(results.comparison);
    for (const Task task : kTasks) {
        if (!job.has(task)) continue;
        Json& list = json[results_field(task)] = Json::array();
        for (const auto& [name, text] : results.answers[task])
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

void write_results(const Job& job, const JobResults& results, const JobFolder& folder, Monitor& monitor) {
    folder.write(JobFolder::kResultsJson, pretty_text(to_json(job, results)), monitor);
    if (job.wants_balance)
        folder.write(JobFolder::kResultsCsv,
                     comparison_csv(results.comparison, results.casualties, job.nodes), monitor);
}

}  // namespace fairylab
