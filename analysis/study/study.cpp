#include "analysis/study/study.hpp"

#include "analysis/balance/exports.hpp"
#include "analysis/balance/from_logs.hpp"
#include "analysis/book/lines.hpp"
#include "analysis/values/exports.hpp"
#include "analysis/values/job.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/variant/definition.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

Json study_settings(const StudyPlan& plan) {
    const Effort& effort = plan.effort;
    return WorkFolder::settings_of(*plan.variant, {{"effort", effort.name},
                                                   {"seed", plan.seed},
                                                   {"counts",
                                                    {{"training_games", effort.training_games},
                                                     {"gate_games", effort.gate_games},
                                                     {"training_nodes", effort.training_nodes},
                                                     {"values", to_json(effort.values)},
                                                     {"balance_games", effort.balance_games},
                                                     {"nodes", effort.nodes}}}});
}

}  // namespace

Study run_study(const StudyPlan& plan, Monitor& monitor) {
    const Effort& effort = plan.effort;
    units_of(plan.variant->rules());  // refuses now what the last step would
    const WorkFolder folder(plan.folder, study_settings(plan), monitor);
    folder.write(kStudyDefinition, definition_text(plan.variant->rules()));
    Trainer trainer({.variant = plan.variant,
                     .first_weights = plan.first_weights,
                     .seed = plan.seed,
                     .nodes = effort.training_nodes,
                     .gate_games = effort.gate_games,
                     .allow_other_engine = plan.allow_other_engine},
                    folder, 2 * effort.training_games.size() + 1, monitor);
    std::vector<Round> rounds;
    rounds.reserve(effort.training_games.size());
    for (const std::uint64_t games : effort.training_games) rounds.push_back(trainer.train(games));
    folder.write("weights.json", weights_file_text(trainer.weights(), {{"study", study_settings(plan)}}));

    const std::array balance_log{
        trainer.play("balance", Purpose::Balance, effort.balance_games, effort.nodes)};
    const ValuesPlan values{plan.variant, effort.values,           folder / "values", {effort.nodes},
                            plan.seed,    plan.allow_other_engine, trainer.weights()};
    Study study{
        rounds, run_values(values, monitor), balance_from_logs(balance_log, monitor),
        grow_book({trainer.weights(), effort.book, folder / "book.json", plan.allow_other_engine}, monitor)};
    const bool plays_shipped = has_shipped_weights(*plan.variant) &&
                               trainer.weights().values() == default_weights(plan.variant).values();
    if (std::ranges::none_of(rounds, &Round::accepted) && !plays_shipped)
        study.values.budgets.back().warnings.emplace_back(
            "no tuned weights won their match, so the study went on with those that it began from");
    folder.write("study.json", pretty_text(to_json(plan, study)));
    return study;
}

Json to_json(const StudyPlan& plan, const Study& study) {
    Json json = study_settings(plan);
    json["games"] = study.games();
    json["rounds"] = to_json(study.rounds);
    json["values"] = to_json(study.values);
    json["balance"] = to_json(study.balance);
    json["book"] = to_json(study.book, Game(plan.variant), kUsualMainLines);
    return json;
}

std::uint64_t Study::games() const {
    std::uint64_t total = values.calibration_games;
    for (const Round& round : rounds) total += round.games + round.gate.games();
    for (const std::uint64_t games : values.main().games) total += games;
    return total + balance.contenders.front().budgets.front().games;
}

}  // namespace fairylab
