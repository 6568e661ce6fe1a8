#include "tuner/training/trainer.hpp"

#include "engine/eval/weights_file.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

/// The scores of older rounds are those of weights that have since been bettered.
constexpr std::size_t kRoundsTunedOn = 3;

}  // namespace

Json to_json(std::span<const Round> rounds) {
    Json json = Json::array();
    for (const Round& round : rounds)
        json.push_back({{"games", round.games}, {"gate", to_json(round.gate)}, {"accepted", round.accepted}});
    return json;
}

Trainer::Trainer(TrainerSettings settings, const WorkFolder& folder, std::size_t steps, Monitor& monitor)
    : settings_(std::move(settings)),
      folder_(folder),
      monitor_(monitor),
      first_weights_(folder.first_weights(settings_.variant, settings_.first_weights)),
      weights_(first_weights_),
      steps_(steps) {}

Round Trainer::train(std::uint64_t games) {
    const std::size_t number = training_logs_.size() + 1;
    training_logs_.push_back(
        play(fmt::format("training-{}", number), Purpose::Tuning, games, settings_.nodes));
    const Weights candidate = tuned(fmt::format("weights-{}.json", number));
    const MatchScore score = match(fmt::format("gate-{}", number), candidate, weights_);
    const bool accepted = score.wins() > score.losses();
    if (accepted) weights_ = candidate;
    monitor_.note(fmt::format("round {}: the new weights scored +{} ={} -{}, and are {}", number,
                              score.wins(), score.draws(), score.losses(),
                              accepted ? "adopted" : "set aside"));
    return {games, score, accepted};
}

Path Trainer::play(const std::string& step, Purpose purpose, std::uint64_t games, std::uint64_t nodes) {
    const RunOrder order = order_for(step, games);
    play_run(settings_for(step, purpose, {builtin_player("builtin", weights_)}, nodes), order, monitor_);
    return order.log.value().path;
}

MatchScore Trainer::measure_gain() {
    return match(fmt::format("check-{}", training_logs_.size()), weights_, first_weights_);
}

RunSettings Trainer::settings_for(const std::string& step, Purpose purpose, std::vector<PlayerSpec> players,
                                  std::uint64_t nodes) const {
    RunSettings settings(purpose, settings_.variant, std::move(players));
    settings.seed = seed_of_step(settings_.seed, step);
    settings.pace.nodes = nodes;
    return settings;
}

RunOrder Trainer::order_for(const std::string& step, std::uint64_t games) {
    return {games, LogTarget{folder_ / (step + ".jsonl.zst"), settings_.allow_other_engine},
            fmt::format("[{}/{}] {}", ++steps_begun_, steps_, step)};
}

MatchScore Trainer::match(const std::string& step, const Weights& challenger, const Weights& holder) {
    const RunSettings settings =
        settings_for(step, Purpose::Match, {builtin_player("new", challenger), builtin_player("old", holder)},
                     settings_.nodes);
    return play_match(settings, order_for(step, settings_.gate_games), monitor_);
}

Weights Trainer::tuned(const std::string& name) {
    if (exists(folder_ / name)) return read_weights_file(settings_.variant, folder_ / name);
    const auto logs = std::span(training_logs_).last(std::min(training_logs_.size(), kRoundsTunedOn));
    const Tuning tuning =
        tune(read_tuning_data(logs, monitor_), first_weights_, settings_.search_share, monitor_);
    folder_.write(name, weights_file_text(tuning.weights, {{"tuning", to_json(tuning)}}));
    return tuning.weights;
}

}  // namespace fairylab
