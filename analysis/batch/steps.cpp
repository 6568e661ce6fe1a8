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
        if (replicate > 0 || !job.entrants[entrant].standing.listed) continue;
        if (job.book) steps.push_back({JobStep::Kind::Book, entrant, 0, 0, job.book->nodes});
        if (const auto& values = job.values) {
            steps.push_back({JobStep::Kind::Values, entrant, 0,
                             values->rounds * values->games_a_round + job.nodes.size() * values->fresh_games,
                             std::reduce(job.nodes.begin(), job.nodes.end()) / job.nodes.size()});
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
    const std::vector<Opening>& openings = job.entrants[step.entrant].openings;
    const std::string start = !openings.empty() ? "openings-" + openings_hash(openings)
                              : step.swapped    ? "swapped"
                                                : "balance";
    return fmt::format("{}-{}-{}", start, step.nodes, step.part + 1);
}

Path result_of(const Job& job, const JobStep& step) {
    const Path stem = folder_of(job, step) / name_of(job, step);
    if (step.kind == JobStep::Kind::Tune) return stem / "weights.json";
    if (step.kind == JobStep::Kind::Values)
        return stem / fmt::format("answer-{}.json", short_digest(job.nodes));
    if (step.kind == JobStep::Kind::Book) return stem.string() + ".lines.json";
    return fmt::format("{}.facts-{}.json", stem.string(), step.games);
}

std::uint64_t seed_of(const Job& job, const JobStep& step) {
    const Entrant& entrant = job.entrants[step.entrant];
    return seed_of_step(job.seed, fmt::format("{} {} {} {}", entrant.rules, entrant.twin, step.replicate,
                                              name_of(job, step)));
}

}  // namespace fairylab
