#pragma once

#include "analysis/presets.hpp"
#include "helpers.hpp"

namespace fairylab::test {

inline const std::vector<std::string> kPresets{"study",   "train",  "values", "balance",
                                               "improve", "search", "invent"};

/// A command's job with so few games that it takes a moment, and with two budgets where it can have them.
inline Preset small_job(const std::string& command, const Path& folder) {
    const VariantPtr game = Catalogue().find_name_or_file(data_file("tiny.ini"));
    const Effort effort{
        .name = "tiny",
        .training_games = {20},
        .gate_games = 4,
        .training_nodes = 20,
        .values =
            {.rounds = 1, .games_a_round = 12, .round_nodes = 20, .fresh_games = 20, .usual_plies = 1000},
        .balance_games = 12,
        .nodes = 20,
        .book = {.positions = 8, .nodes = 50},
        .job = {.tuning = {.rounds = 1, .games = 20, .gate_games = 4, .nodes = 20}, .games = 40}};
    if (command == "study")
        return StudyPlan{.variant = game, .effort = effort, .folder = folder, .nodes = {20, 30}};
    if (command == "values") return ValuesPlan{game, effort.values, folder, {20, 30}};
    if (command == "invent") return InventionPlan{game, "n", effort.values, {{10, 40}, {20, 40}}, folder};
    if (command == "train")
        return TrainingPlan{
            {.variant = game, .first_weights = std::nullopt, .nodes = 20, .gate_games = 4}, {20}, 1, folder};
    Job job(effort);
    job.name = command;
    job.nodes = {20, 30};
    job.replicates = 2;
    if (command == "balance") {
        job.add(game);
        return BatchPlan{job, jobs::Store(folder)};
    }
    job.weights = WeightsChoice::Default;
    if (command == "search")
        return RepairPlan{variant("gardner"), Aim::Decisive, {.kept = {"moves", "array"}}, job, folder};
    std::vector<Candidate> changes;
    for (const char* change : {"nMoveRule=1", "nMoveRule=2", "nMoveRule=9", "stalemateValue=loss"})
        changes.push_back(parse_candidate(*game, change));
    return ImprovementPlan{game, Aim::Decisive, changes, job, folder};
}

/// Saves that job's plan.json, and returns the words that run it, up to the folder's name.
inline std::string small_job_words(const Scratch& scratch, const std::string& command) {
    const Json record = std::visit([](const auto& job) { return plan_of(job).record; },
                                   small_job(command, scratch / "unused"));
    return fmt::format("batch {} -o {}", scratch.with("plan.json", pretty_text(record)), scratch / "");
}

/// The text of each file below a folder, by its path there, apart from backups and marks.
inline std::map<std::string, std::string> files_of(const Path& folder) {
    std::map<std::string, std::string> files;
    for (const Path& file : jobs::files_in(folder)) {
        const std::string name = file.lexically_relative(folder);
        if (!name.ends_with('~') && !name.starts_with("shards/")) files[name] = read_bytes(file);
    }
    return files;
}

/// The paths of those of `expected` that a folder lacks, or has with other contents.
inline std::vector<std::string> differences_from(const std::map<std::string, std::string>& expected,
                                                 const Path& folder) {
    std::map<std::string, std::string> found = files_of(folder);
    std::vector<std::string> names;
    for (const auto& [name, text] : expected) {
        if (found[name] != text) names.push_back(name);
    }
    return names;
}

}  // namespace fairylab::test
