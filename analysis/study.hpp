#pragma once

#include "analysis/balance.hpp"
#include "analysis/values.hpp"
#include "tuner/trainer.hpp"

namespace fairylab {

/// Fixed counts, so that a study gives the same answer on any machine.
struct Effort {
    std::string name;
    std::vector<std::uint64_t> training_games;  ///< for each round of playing and tuning
    std::uint64_t gate_games = 0;               ///< new weights against old, after each round
    std::uint64_t training_nodes = 0;
    std::uint64_t values_games = 0;
    std::uint64_t balance_games = 0;
    std::uint64_t nodes = 0;

    [[nodiscard]] std::uint64_t total_games() const;
};

/// `quick`, `standard` or `thorough`.
Effort effort_named(std::string_view name);

struct StudyPlan {
    VariantPtr variant;
    Effort effort;
    Path folder;
    std::uint64_t seed = kDefaultSeed;
    bool allow_other_engine = false;
    std::optional<Weights> first_weights{};  ///< nothing for the default ones
};

struct Study {
    std::vector<Round> rounds;
    Values values;
    std::vector<Balance> balance;
};

/// Plays, tunes and plays again, then answers from fresh games with the weights frozen. Only the steps
/// and games that the folder lacks are done.
Study run_study(const StudyPlan& plan, Monitor& monitor);

Json to_json(const StudyPlan& plan, const Study& study);

}  // namespace fairylab
