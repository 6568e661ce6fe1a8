#include "analysis/batch/progress.hpp"

#include "engine/eval/default_weights.hpp"
#include "selfplay/runs/referee.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

/// The time of a game, for each node of its budget. Nothing if it cannot be played, which the job will say.
std::optional<double> seconds_a_node(const Entrant& entrant, const Monitor& monitor) {
    constexpr std::uint64_t kGames = 4;
    constexpr std::uint64_t kNodes = 500;
    try {
        const VariantPtr variant = entrant.variant();
        RunSettings settings(Purpose::Balance, variant,
                             {builtin_player("builtin", default_weights(variant))});
        settings.pace.nodes = kNodes;
        Referee referee(settings, monitor);
        for (std::uint64_t game = 0; game < kGames; ++game) referee.play(game);
        return referee.search_time().count() / 1000 / kGames / kNodes;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

Json progress_json(const Progress& progress) {
    return {{"state", name_of(progress.state())},
            {"steps", progress.steps},
            {"steps_done", progress.steps_done},
            {"games", progress.games},
            {"games_done", progress.games_stored}};
}

}  // namespace

void Progress::add(const Progress& other) {
    steps += other.steps;
    steps_done += other.steps_done;
    steps_blocked += other.steps_blocked;
    games += other.games;
    games_stored += other.games_stored;
    nodes_a_ply_left += other.nodes_a_ply_left;
    if (!failure) failure = other.failure;
}

Progress::State Progress::state() const {
    if (steps_done == steps) return State::Done;
    if (steps_done + steps_blocked == steps) return State::Failed;
    return games_stored > 0 ? State::Begun : State::Waiting;
}

std::vector<Progress> progress_of(const Job& job, std::span<const Chain> chains, const JobFolder& folder) {
    std::vector<Progress> entrants(job.entrants.size());
    for (const Chain& chain : chains) {
        std::optional<std::string> failure;
        for (const JobStep& step : chain) {
            const bool done = folder.is_done(job, step);
            if (!failure) failure = folder.failure_of(job, step);
            const std::uint64_t stored = folder.games_stored(job, step);
            constexpr double kPositionsAsDearAsAGame = 50;
            const double games_left =
                step.kind == JobStep::Kind::Book && !done
                    ? static_cast<double>(job.book.value().positions) / kPositionsAsDearAsAGame
                    : static_cast<double>(step.games - stored);
            entrants[step.entrant].add({1, done, failure && !done, step.games, stored,
                                        static_cast<double>(step.nodes) * games_left, failure});
        }
    }
    return entrants;
}

Progress total_of(std::span<const Progress> entrants) {
    Progress total;
    for (const Progress& entrant : entrants) total.add(entrant);
    return total;
}

double seconds_left(const Job& job, std::span<const Progress> entrants, const Monitor& monitor) {
    constexpr std::size_t kMostTimed = 8;
    std::vector<std::size_t> unfinished;
    for (std::size_t i = 0; i < entrants.size(); ++i) {
        if (entrants[i].nodes_a_ply_left > 0) unfinished.push_back(i);
    }
    // Each that is timed stands for those after it.
    const std::size_t stride = (unfinished.size() + kMostTimed - 1) / kMostTimed;
    double rate = 0;
    double seconds = 0;
    for (std::size_t i = 0; i < unfinished.size(); ++i) {
        if (i % stride == 0) rate = seconds_a_node(job.entrants[unfinished[i]], monitor).value_or(rate);
        seconds += rate * entrants[unfinished[i]].nodes_a_ply_left;
    }
    return seconds;
}

Json to_json(const Job& job, std::span<const Progress> entrants) {
    Json json{{"format", 1}, {"job", job.name}, {"hash", job.hash()}, {"nodes", job.nodes}};
    json.update(progress_json(total_of(entrants)));
    json["variants"] = Json::array();
    json["reference"] = nullptr;
    for (std::size_t i = 0; i < entrants.size(); ++i) {
        const Entrant& entrant = job.entrants[i];
        Json entry{
            {"variant", entrant.standing.name}, {"rules", entrant.rules}, {"folder", folder_of(job, i)}};
        entry.update(progress_json(entrants[i]));
        if (const auto& failure = entrants[i].failure) entry["error"] = *failure;
        if (entrant.standing.is_reference) json["reference"] = entry;
        if (entrant.standing.listed) json["variants"].push_back(std::move(entry));
    }
    return json;
}

}  // namespace fairylab
