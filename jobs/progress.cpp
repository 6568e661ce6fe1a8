#include "jobs/progress.hpp"

#include <algorithm>

#include "engine/eval/default_weights.hpp"
#include "selfplay/runs/referee.hpp"

namespace fairylab::jobs {
namespace {

/// The time of a game, for each node of its budget. Nothing if it cannot be played, which the job will say.
std::optional<double> seconds_a_node(const Subject& subject, const Monitor& monitor) {
    constexpr std::uint64_t kGames = 4;
    constexpr std::uint64_t kNodes = 500;
    try {
        const VariantPtr variant = subject.variant();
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

Progress progress_of(const Task& task) {
    Progress progress{
        .steps = 1, .steps_done = task.is_done(), .games = task.games, .games_stored = task.games};
    if (progress.steps_done > 0) return progress;
    progress.failure = task.failure();
    progress.steps_blocked = progress.failure.has_value();
    std::uint64_t stored = 0;
    for (const Output& output : task.work) {
        for (const Path& log : logs_in(output.path)) stored += games_in(log);
    }
    if (const Share share = task.stands_for ? task.stands_for() : Share(); share.plan) {
        const Progress inner = total_of(progress_of(*share.plan, share.tasks));
        stored = task.games - std::min(task.games, inner.games - inner.games_stored);
        progress.failure = inner.failure;
        progress.steps_blocked = inner.state() == Progress::State::Failed;
    }
    progress.games_stored = std::min(task.games, stored);
    progress.nodes_a_ply_left =
        static_cast<double>(task.nodes) * (static_cast<double>(task.games - progress.games_stored) +
                                           static_cast<double>(task.positions) / kPositionsAGame);
    return progress;
}

std::vector<Progress> progress_of(const Plan& plan, const Selection& chosen) {
    std::vector<Progress> subjects(plan.subjects.size());
    std::vector<bool> is_blocked(plan.tasks.size());
    for (const std::size_t i : chosen) {
        const Task& task = plan.tasks[i];
        Progress progress = progress_of(task);
        if (progress.steps_done == 0 &&
            std::ranges::any_of(task.needs, [&](std::size_t need) { return is_blocked[need]; }))
            progress.steps_blocked = 1;
        // A failure among the tasks that one stands for is a result, on which later work can go on.
        is_blocked[i] = progress.steps_blocked > 0 && !task.stands_for;
        subjects[task.subject].add(progress);
    }
    return subjects;
}

Progress total_of(std::span<const Progress> subjects) {
    Progress total;
    for (const Progress& subject : subjects) total.add(subject);
    return total;
}

double seconds_left(const Plan& plan, std::span<const Progress> subjects, const Monitor& monitor) {
    constexpr std::size_t kMostTimed = 8;
    std::vector<std::size_t> unfinished;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        if (subjects[i].nodes_a_ply_left > 0) unfinished.push_back(i);
    }
    // Each that is timed stands for those after it.
    const std::size_t stride = (unfinished.size() + kMostTimed - 1) / kMostTimed;
    double rate = 0;
    double seconds = 0;
    for (std::size_t i = 0; i < unfinished.size(); ++i) {
        if (i % stride == 0) rate = seconds_a_node(plan.subjects[unfinished[i]], monitor).value_or(rate);
        seconds += rate * subjects[unfinished[i]].nodes_a_ply_left;
    }
    return seconds;
}

Json to_json(const Plan& plan, std::span<const Progress> subjects) {
    Json json{{"format", 1},
              {"job", plan.name},
              {"hash", plan.hash},
              {"nodes", plan.record.value("nodes", Json())}};
    json.update(progress_json(total_of(subjects)));
    json["variants"] = Json::array();
    json["reference"] = nullptr;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        const Subject& subject = plan.subjects[i];
        Json entry{{"variant", subject.name}, {"rules", subject.rules}, {"folder", subject.folder}};
        entry.update(progress_json(subjects[i]));
        if (const auto& failure = subjects[i].failure) entry["error"] = *failure;
        if (subject.is_reference) json["reference"] = entry;
        if (subject.listed) json["variants"].push_back(std::move(entry));
    }
    return json;
}

}  // namespace fairylab::jobs
