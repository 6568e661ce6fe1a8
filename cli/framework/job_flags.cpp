#include "cli/framework/job_flags.hpp"

namespace fairylab::cli {

Job job_from_flags(const Call& call) {
    Job job(effort_flag(call));
    job.seed = call.seed();
    job.games = call.number_or<std::uint64_t>(job.games, "games", 1, Job::kMostGamesEach);
    if (call.has("nodes")) job.nodes = budgets_flag(call);
    if (call.has("weights")) {
        const std::string& choice = call.text("weights");
        job.weights = at_place("--weights", [&] { return weights_choice_named(choice); });
    }
    job.replicates = call.number_or<std::uint64_t>(job.replicates, "replicates", 1, Job::kMostReplicates);
    if (call.has("replicates") && job.replicates > 1 && job.weights != WeightsChoice::Tuned)
        refuse("--replicates: only tuned weights have replicates");
    return job;
}

void fail_on_casualties(const JobResults& results) {
    if (results.casualties.empty()) return;
    const std::size_t others = results.casualties.size() - 1;
    throw std::runtime_error(
        fmt::format("there is no answer for {}{}; the same command tries again, and makes anew any damaged "
                    "file that you delete",
                    quote(results.casualties.front().standing.name),
                    others > 0 ? fmt::format(" and {} more", others) : ""));
}

}  // namespace fairylab::cli
