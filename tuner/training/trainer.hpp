#pragma once

#include "jobs/task.hpp"
#include "selfplay/runs/match.hpp"
#include "tuner/texel/tuner.hpp"

namespace fairylab {

struct TrainerSettings {
    VariantPtr variant;
    std::optional<Weights> first_weights;  ///< nothing for the folder's own, or else the default ones
    std::uint64_t seed = kDefaultSeed;
    std::uint64_t nodes = kDefaultNodes;
    std::uint64_t gate_games = 0;
    double search_share = kDefaultSearchShare;
    bool allow_other_engine = false;
};

struct Round {
    std::uint64_t games;
    MatchScore gate;
    bool accepted;
};

Json to_json(std::span<const Round> rounds);

/// A match whose games are kept in the folder.
MatchScore logged_match(const jobs::Store& folder, const std::string& step, const RunSettings& settings,
                        std::uint64_t games, Monitor& monitor);

/// The loop of play, tune and gate. It does only the steps and games that its folder lacks.
class Trainer {
public:
    Trainer(TrainerSettings settings, const jobs::Store& folder, Monitor& monitor);
    /// Version 0.1 took a count of steps for the progress line, which now covers the whole job.
    Trainer(TrainerSettings settings, const jobs::Store& folder, std::size_t /*steps*/, Monitor& monitor)
        : Trainer(std::move(settings), folder, monitor) {}

    /// The best weights so far.
    [[nodiscard]] const Weights& weights() const { return weights_; }

    /// Plays, tunes, and adopts the new weights if they pass the gate: a lower loss is not a stronger engine.
    Round train(std::uint64_t games);
    std::vector<Round> train_rounds(std::span<const std::uint64_t> games);

    /// Self-play with the best weights. Returns the log.
    Path play(const std::string& step, Purpose purpose, std::uint64_t games, std::uint64_t nodes);

    /// The best weights against the first, on games that chose nothing.
    MatchScore measure_gain();

private:
    MatchScore match(const std::string& step, const Weights& challenger, const Weights& holder);

    TrainerSettings settings_;
    jobs::Store folder_;
    Monitor& monitor_;
    Weights first_weights_;
    Weights weights_;
    std::vector<Path> training_logs_;
};

/// All the training of a job: a round for each count of `games`, and if asked a match to measure the gain.
/// Its `result` is the best weights, whose origin is `origin` with the rounds added. `variant` stands in for
/// that of the settings, so that a job of thousands compiles each only when its turn comes. Without first
/// weights it begins from the linear ones.
jobs::Task training_task(const jobs::Store& folder, const TrainerSettings& settings,
                         const std::function<VariantPtr()>& variant, const std::vector<std::uint64_t>& games,
                         const std::string& result, const Json& origin, bool measures_gain = false);

/// What that task does, as a line of a plan's summary.
std::string training_summary(const TrainerSettings& settings, std::span<const std::uint64_t> games);

}  // namespace fairylab
