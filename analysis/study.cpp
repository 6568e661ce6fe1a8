#include "analysis/study.hpp"

#include <numeric>

#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

Json settings_json(const StudyPlan& plan) {
    const Effort& effort = plan.effort;
    return {{"format", WorkFolder::kFormat},
            {"variant", plan.variant->name()},
            {"rules", plan.variant->hash()},
            {"effort", effort.name},
            {"seed", plan.seed},
            {"counts",
             {{"training_games", effort.training_games},
              {"gate_games", effort.gate_games},
              {"training_nodes", effort.training_nodes},
              {"values_games", effort.values_games},
              {"balance_games", effort.balance_games},
              {"nodes", effort.nodes}}}};
}

}  // namespace

std::uint64_t Effort::total_games() const {
    return std::accumulate(training_games.begin(), training_games.end(),
                           gate_games * training_games.size() + values_games + balance_games);
}

Effort effort_named(std::string_view name) {
    const std::array<Effort, 3> efforts{{
        {"quick", {500, 500, 500}, 100, 1000, 1400, 400, kDefaultNodes},
        {"standard", {1000, 2000, 4000}, 400, kDefaultNodes, 8000, 2000, kDefaultNodes},
        {"thorough", {2000, 4000, 8000, 16'000}, 1000, kDefaultNodes, 30'000, 8000, 4 * kDefaultNodes},
    }};
    const auto* found = std::ranges::find(efforts, name, &Effort::name);
    if (found == efforts.end()) refuse("expected quick, standard or thorough, not {}", quote(name));
    return *found;
}

Study run_study(const StudyPlan& plan, Monitor& monitor) {
    const Effort& effort = plan.effort;
    const WorkFolder folder(plan.folder, settings_json(plan), monitor);
    Trainer trainer({.variant = plan.variant,
                     .first_weights = plan.first_weights,
                     .seed = plan.seed,
                     .nodes = effort.training_nodes,
                     .gate_games = effort.gate_games,
                     .allow_other_engine = plan.allow_other_engine},
                    folder, 2 * effort.training_games.size() + 2, monitor);
    Study study;
    for (const std::uint64_t games : effort.training_games) study.rounds.push_back(trainer.train(games));
    folder.write("weights.json", weights_file_text(trainer.weights(), {{"study", settings_json(plan)}}));

    const std::array values_log{trainer.play("values", Purpose::Values, effort.values_games, effort.nodes)};
    study.values = values_from_logs(values_log, monitor);
    const std::array balance_log{
        trainer.play("balance", Purpose::Balance, effort.balance_games, effort.nodes)};
    study.balance = balance_from_logs(balance_log, monitor);
    const bool plays_shipped = has_shipped_weights(*plan.variant) &&
                               trainer.weights().values() == default_weights(plan.variant).values();
    if (std::ranges::none_of(study.rounds, &Round::accepted) && !plays_shipped)
        study.values.warnings.emplace_back(
            "no tuned weights won their match, so these games were played with those that the study began "
            "from");
    folder.write("study.json", pretty_text(to_json(plan, study)));
    return study;
}

Json to_json(const StudyPlan& plan, const Study& study) {
    Json json = settings_json(plan);
    json["games"] = plan.effort.total_games();
    json["rounds"] = to_json(study.rounds);
    json["values"] = to_json(study.values);
    json["balance"] = to_json(study.balance);
    return json;
}

}  // namespace fairylab
