#include "tuner/training/training.hpp"

#include "engine/eval/weights_file.hpp"
#include "engine/version.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

std::string round_file(std::size_t number) {
    return fmt::format("round-{}.json", number);
}

Json settings_json(const TrainingPlan& plan) {
    const TrainerSettings& settings = plan.settings;
    return WorkFolder::settings_of(*settings.variant, {{"seed", settings.seed},
                                                       {"nodes", settings.nodes},
                                                       {"gate_games", settings.gate_games},
                                                       {"search_share", settings.search_share}});
}

}  // namespace

Training run_training(const TrainingPlan& plan, Monitor& monitor) {
    const WorkFolder folder(plan.folder, settings_json(plan), monitor);
    Trainer trainer(plan.settings, folder, 2 * plan.rounds + 1, monitor);
    const std::string first_hash = weights_hash(trainer.weights());
    std::vector<Round> rounds;
    std::vector<std::uint64_t> games;
    while (rounds.size() < plan.rounds) {
        games.push_back(plan.games[std::min(rounds.size(), plan.games.size() - 1)]);
        folder.claim(round_file(games.size()), {{"format", WorkFolder::kFormat},
                                                {"variant", plan.settings.variant->name()},
                                                {"games", games.back()}});
        rounds.push_back(trainer.train(games.back()));
    }
    if (exists(folder / round_file(plan.rounds + 1)))
        monitor.warn("the folder has later rounds, which this answer leaves out; ask for them with --rounds");

    Training training{rounds, std::nullopt};
    if (std::ranges::any_of(rounds, &Round::accepted)) training.gain = trainer.measure_gain();
    Json origin = settings_json(plan);
    origin.update({{"games", games}, {"first_weights", first_hash}, {"bench", bench_signature()}});
    folder.write("weights.json", weights_file_text(trainer.weights(), {{"train", origin}}));
    folder.write("train.json", pretty_text(to_json(plan, training)));
    return training;
}

Json to_json(const TrainingPlan& plan, const Training& training) {
    Json json = settings_json(plan);
    json["rounds"] = to_json(training.rounds);
    json["gain"] = training.gain ? to_json(*training.gain) : Json();
    if (!training.gain) json["gain_reason"] = "no tuned weights won their match";
    return json;
}

}  // namespace fairylab
