#pragma once

#include "jobs/plan.hpp"
#include "tuner/training/trainer.hpp"

namespace fairylab {

/// What `train` is asked for.
struct TrainingPlan {
    TrainerSettings settings;
    std::vector<std::uint64_t> games;  ///< by round; the last serves all later ones
    std::size_t rounds = 0;            ///< a folder may go on to more
    Path folder;
};

struct Training {
    std::vector<Round> rounds;
    std::optional<MatchScore> gain;  ///< nothing if no round's weights were adopted
};

jobs::Plan plan_of(const TrainingPlan& training);
/// Reads the record of such a plan.
TrainingPlan training_in(const Json& record, const jobs::Store& store);

/// Leaves the best weights in the folder's weights.json.
Training run_training(const TrainingPlan& plan, Monitor& monitor);

Json to_json(const TrainingPlan& plan, const Training& training);

}  // namespace fairylab
