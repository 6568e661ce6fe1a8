#include "tuner/training/trainer.hpp"

#include <algorithm>

#include "engine/eval/weights_file.hpp"
#include "tuner/training/gate.hpp"
#include "tuner/training/learning_plan.hpp"

namespace fairylab {
namespace {

/// The scores of older rounds are those of weights that have since been bettered.
constexpr std::size_t kRoundsTunedOn = 3;

/// If fewer games give too little to tune on, the fault is their number and not the variant.
constexpr std::uint64_t kGamesThatShouldDo = 10;

}  // namespace

Json to_json(std::span<const Round> rounds) {
    Json json = Json::array();
    for (const Round& round : rounds)
        json.push_back({{"games", round.games}, {"gate", to_json(round.gate)}, {"accepted", round.accepted}});
    return json;
}

MatchScore logged_match(const jobs::Store& folder, const std::string& step, const RunSettings& settings,
                        std::uint64_t games, Monitor& monitor) {
    folder.play(step, settings, games, monitor);
    const jobs::Lock turn(folder.log_of(step), monitor);
    return play_match(settings, {games, LogTarget{folder.log_of(step)}}, monitor);
}

Trainer::Trainer(TrainerSettings settings, const jobs::Store& folder, Monitor& monitor)
    : settings_(std::move(settings)),
      folder_(folder.allowing_other_engine(settings_.allow_other_engine)),
      monitor_(monitor),
      first_weights_(keep_first_weights(folder, settings_.variant, settings_.first_weights, monitor)),
      weights_(first_weights_) {}

Round Trainer::train(std::uint64_t games) {
    const std::size_t number = training_logs_.size() + 1;
    training_logs_.push_back(
        play(fmt::format("training-{}", number), Purpose::Tuning, games, settings_.nodes));
    const auto fit = [&] {
        const auto logs = std::span(training_logs_).last(std::min(training_logs_.size(), kRoundsTunedOn));
        const TuningData data = read_tuning_data(logs, monitor_, nullptr, {}, Strictness::Refuse,
                                                 [&](const TuningData&) { return first_weights_; });
        // In a tiny game the search sees to the end, which leaves the evaluation nothing to learn.
        if (!data.is_enough() && games >= kGamesThatShouldDo) {
            monitor_.warn(
                "the games have too few undecided positions to tune on, so the weights stay as they were");
            return weights_file_text(weights_, "there was nothing to tune on");
        }
        const Tuning tuning = tune(data, first_weights_, settings_.search_share, monitor_);
        return weights_file_text(tuning.weights, {{"tuning", to_json(tuning)}});
    };
    const Weights candidate =
        keep_weights(folder_, settings_.variant, fmt::format("weights-{}.json", number), fit, monitor_);
    const MatchScore score = match(fmt::format("gate-{}", number), candidate, weights_);
    const bool accepted =
        began_in_first_release(folder_) ? score.wins() > score.losses() : passes_gate(score);
    if (accepted) weights_ = candidate;
    monitor_.note(fmt::format("round {}: the new weights scored +{} ={} -{}, and are {}", number,
                              score.wins(), score.draws(), score.losses(),
                              accepted ? "adopted" : "set aside"));
    return {games, score, accepted};
}

std::vector<Round> Trainer::train_rounds(std::span<const std::uint64_t> games) {
    std::vector<Round> rounds(games.size());
    for (std::size_t i = 0; i < games.size(); ++i) rounds[i] = train(games[i]);
    return rounds;
}

Path Trainer::play(const std::string& step, Purpose purpose, std::uint64_t games, std::uint64_t nodes) {
    folder_.play(step, jobs::self_play(purpose, weights_, seed_of_step(settings_.seed, step), nodes), games,
                 monitor_);
    return folder_.log_of(step);
}

MatchScore Trainer::measure_gain() {
    return match(fmt::format("check-{}", training_logs_.size()), weights_, first_weights_);
}

MatchScore Trainer::match(const std::string& step, const Weights& challenger, const Weights& holder) {
    const RunSettings settings = gate_settings(Purpose::Match, challenger, holder,
                                               seed_of_step(settings_.seed, step), settings_.nodes);
    return logged_match(folder_, step, settings, settings_.gate_games, monitor_);
}

jobs::Task training_task(const jobs::Store& folder, const TrainerSettings& settings,
                         const std::function<VariantPtr()>& variant, const std::vector<std::uint64_t>& games,
                         const std::string& result, const Json& origin, bool measures_gain) {
    jobs::Task task{
        .stem = folder / "training",
        .result = {folder / result, [variant](const Path& file) { read_weights_file(variant(), file); }},
        .work = {{folder / "weights-0.json"}},
        .nodes = settings.nodes,
        .stage = "tune"};
    const auto add_log = [&](const char* step, std::size_t round, std::uint64_t count) {
        task.work.push_back(jobs::whole_log(folder.log_of(fmt::format("{}-{}", step, round)), count));
        task.games += count;
    };
    for (std::size_t round = 1; round <= games.size(); ++round) {
        add_log("training", round, games[round - 1]);
        add_log("gate", round, settings.gate_games);
        task.work.push_back({folder / fmt::format("weights-{}.json", round)});
    }
    if (measures_gain) add_log("check", games.size(), settings.gate_games);
    task.run = [=](Monitor& monitor) {
        TrainerSettings own = settings;
        own.variant = variant();
        own.first_weights = first_weights_in(folder, own.variant, own.first_weights, linear_weights);
        Trainer trainer(own, folder, monitor);
        const std::vector<Round> rounds = trainer.train_rounds(games);
        if (measures_gain && std::ranges::any_of(rounds, &Round::accepted)) trainer.measure_gain();
        Json whole = origin;
        whole["rounds"] = to_json(rounds);
        return weights_file_text(trainer.weights(), whole);
    };
    return task;
}

std::string training_summary(const TrainerSettings& settings, std::span<const std::uint64_t> games) {
    return fmt::format("Training: rounds of {} games and a match of {}, at {} nodes a move",
                       jobs::counts_text(games, ", "), settings.gate_games, settings.nodes);
}

}  // namespace fairylab
