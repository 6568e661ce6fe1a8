#include "analysis/batch/steps.hpp"

#include <numeric>

#include "support/json.hpp"
#include "support/random.hpp"
#include "tuner/work_folder.hpp"

namespace fairylab {
namespace {

constexpr std::uint64_t kGamesInPart = 500;

std::string short_digest(const Json& json) {
    return digest(compact_text(json)).substr(0, 8);
}

void add_play_steps(const Job& job, JobStep step, std::vector<JobStep>& steps) {
    const std::uint64_t replicates = job.replicates_played();
    std::uint64_t left = job.games / replicates + (step.replicate < job.games % replicates);
    for (; left > 0; left -= step.games, ++step.part) {
        step.games = std::min(left, kGamesInPart);
        steps.push_back(step);
    }
}

std::uint64_t games_of_values(const ValuesEffort& effort, std::uint64_t fresh_games, const Entrant& entrant) {
    return effort.rounds * effort.games_a_round + fresh_games +
           (entrant.trades.empty() ? 0 : games_for_trades(fresh_games));
}

/// The candidates are not known until the step begins.
std::uint64_t games_of_race(const Job& job) {
    constexpr std::uint64_t kUsualCandidates = 15;
    constexpr std::uint64_t kTimesTheConfirmation = 4;
    const std::uint64_t tunings =
        job.weights == WeightsChoice::Tuned ? kUsualCandidates + 2 * job.replicates : 0;
    return kTimesTheConfirmation * job.improve.value().games +
           tunings * job.tuning.rounds * (job.tuning.games + job.tuning.gate_games);
}

}  // namespace

void check_size(const Job& job) {
    constexpr std::uint64_t kMostSteps = 1'000'000;
    std::uint64_t runs = 0;
    for (const Entrant& entrant : job.entrants) runs += (entrant.swapped_start ? 2 : 1) * job.nodes.size();
    const std::uint64_t steps =
        job.wants_balance ? runs * std::max(job.replicates_played(), job.games / kGamesInPart) : 0;
    if (steps > kMostSteps)
        refuse("the job has {} steps of up to {} games, and the limit is {}", steps, kGamesInPart,
               kMostSteps);
}

std::vector<JobStep> steps_of(const Job& job, std::size_t entrant) {
    std::vector<JobStep> steps;
    for (std::uint64_t replicate = 0; replicate < (job.wants_balance ? job.replicates_played() : 1);
         ++replicate) {
        if (job.weights == WeightsChoice::Tuned) steps.push_back(tuning_step(job, entrant, replicate));
        for (std::size_t budget = 0; job.wants_balance && budget < job.nodes.size(); ++budget) {
            JobStep step{JobStep::Kind::Play, entrant, replicate, 0, job.nodes[budget]};
            add_play_steps(job, step, steps);
            step.swapped = true;
            if (job.entrants[entrant].swapped_start) add_play_steps(job, step, steps);
        }
        for (const Task task : kTasks) {
            if (replicate == 0 && job.wants(task, job.entrants[entrant]))
                steps.push_back(task_step(job, entrant, task));
        }
    }
    return steps;
}

std::vector<Chain> chains_of(const Job& job) {
    std::vector<Chain> chains;
    for (std::size_t entrant = 0; entrant < job.entrants.size(); ++entrant) {
        for (const JobStep& step : steps_of(job, entrant)) {
            if (step.kind == JobStep::Kind::Tune || job.weights != WeightsChoice::Tuned)
                chains.emplace_back();
            chains.back().push_back(step);
        }
    }
    return chains;
}

JobStep task_step(const Job& job, std::size_t entrant, Task task) {
    const Entrant& one = job.entrants[entrant];
    JobStep step{static_cast<JobStep::Kind>(task), entrant, 0, 0, 0};
    if (task == Task::Values) {
        const std::vector<std::uint64_t>& budgets = job.nodes_for_values();
        step.games =
            games_of_values(job.values.value(), budgets.size() * job.values.value().fresh_games, one);
        step.nodes = std::reduce(budgets.begin(), budgets.end()) / budgets.size();
    } else if (task == Task::Book) {
        step.nodes = job.book.value().nodes;
    } else if (task == Task::Improve) {
        step.games = games_of_race(job);
        step.nodes = job.improve.value().nodes;
    } else {
        const CrossCheckTask& check = job.cross_check.value();
        step.games = check.games + (job.wants(Task::Values, one)
                                        ? games_of_values(job.values.value(), check.games_for_values(), one)
                                        : 0);
        step.nodes = check.nodes;
    }
    return step;
}

JobStep tuning_step(const Job& job, std::size_t entrant, std::uint64_t replicate) {
    return {JobStep::Kind::Tune, entrant, replicate,
            tuning_rounds(job, job.entrants[entrant]) * (job.tuning.games + job.tuning.gate_games),
            job.tuning.nodes};
}

std::uint64_t tuning_rounds(const Job& job, const Entrant& entrant) {
    constexpr std::uint64_t kMoreFromThePrior = 2;
    return job.tuning.rounds + (entrant.weights_origin.empty() ? kMoreFromThePrior : 0);
}

Path folder_of(const Job& job, std::size_t entrant) {
    const Entrant& one = job.entrants[entrant];
    Json settings{job.seed, one.twin, index(job.weights)};
    if (job.weights != WeightsChoice::Prior) settings.push_back(one.weights_origin);
    if (job.weights == WeightsChoice::Tuned) settings.push_back(to_json(job.tuning));
    return Path("work") / fmt::format("{}-{}", one.rules, short_digest(settings));
}

Path folder_of(const Job& job, const JobStep& step) {
    return folder_of(job, step.entrant) / fmt::format("replicate-{}", step.replicate + 1);
}

std::string name_of(const Job& job, const JobStep& step) {
    if (step.kind == JobStep::Kind::Tune) return "tuning";
    if (step.kind == JobStep::Kind::Values) return "values-" + short_digest(to_json(job.values.value()));
    if (step.kind == JobStep::Kind::Book)
        return fmt::format("book-{}-{}", step.nodes, job.book.value().positions);
    if (step.kind == JobStep::Kind::Improve) {
        const auto& [aim, nodes, games] = job.improve.value();
        return fmt::format("improve-{}-{}", name_of(aim), short_digest({nodes, games, job.replicates}));
    }
    if (step.kind == JobStep::Kind::CrossCheck) {
        const bool has_values = job.wants(Task::Values, job.entrants[step.entrant]);
        return "cross-check-" + short_digest({job.cross_check.value().engine, step.nodes,
                                              has_values ? to_json(job.values.value()) : Json()});
    }
    const std::vector<Opening>& openings = job.entrants[step.entrant].openings;
    const std::string start = !openings.empty() ? "openings-" + openings_hash(openings)
                              : step.swapped    ? "swapped"
                                                : "balance";
    return fmt::format("{}-{}-{}", start, step.nodes, step.part + 1);
}

Path result_of(const Job& job, const JobStep& step) {
    const Path stem = folder_of(job, step) / name_of(job, step);
    if (step.kind == JobStep::Kind::Tune) return stem / "weights.json";
    if (step.kind == JobStep::Kind::Play) return fmt::format("{}.facts-{}.json", stem.string(), step.games);
    if (step.kind == JobStep::Kind::Book) return stem.string() + ".lines.json";
    if (step.kind == JobStep::Kind::Improve) return stem / "answer.json";
    Json question = step.kind == JobStep::Kind::Values
                        ? Json(job.nodes_for_values())
                        : Json::array({job.cross_check.value().games, job.cross_check.value().player});
    for (const std::string& trade : job.entrants[step.entrant].trades) question.push_back(trade);
    return stem / fmt::format("answer-{}.json", short_digest(question));
}

std::uint64_t seed_of(const Job& job, const JobStep& step) {
    const Entrant& entrant = job.entrants[step.entrant];
    return seed_of_step(job.seed, fmt::format("{} {} {} {}", entrant.rules, entrant.twin, step.replicate,
                                              name_of(job, step)));
}

}  // namespace fairylab
