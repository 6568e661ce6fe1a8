#pragma once

#include "selfplay/runs/match.hpp"
#include "tuner/texel/tuner.hpp"
#include "tuner/work_folder.hpp"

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

/// The loop of play, tune and gate. It does only the steps and games that its folder lacks.
class Trainer {
public:
    /// `steps` is for the progress line: two for each round, and one for each other run.
    Trainer(TrainerSettings settings, const WorkFolder& folder, std::size_t steps, Monitor& monitor);

    /// The best so far.
    [[nodiscard]] const Weights& weights() const { return weights_; }

    /// Plays, tunes, and adopts the new weights if they beat the old: a lower loss is not a stronger engine.
    Round train(std::uint64_t games);

    /// Self-play with the best weights. Returns the log.
    Path play(const std::string& step, Purpose purpose, std::uint64_t games, std::uint64_t nodes);

    /// The best weights against the first, on games that chose nothing.
    MatchScore measure_gain();

private:
    [[nodiscard]] RunSettings settings_for(const std::string& step, Purpose purpose,
                                           std::vector<PlayerSpec> players, std::uint64_t nodes) const;
    RunOrder order_for(const std::string& step, std::uint64_t games);
    MatchScore match(const std::string& step, const Weights& challenger, const Weights& holder);
    Weights tuned(const std::string& name);

    TrainerSettings settings_;
    const WorkFolder& folder_;
    Monitor& monitor_;
    Weights first_weights_;
    Weights weights_;
    std::vector<Path> training_logs_;
    std::size_t steps_;
    std::size_t steps_begun_ = 0;
};

}  // namespace fairylab
