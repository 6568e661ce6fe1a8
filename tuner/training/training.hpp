#pragma once

#include "jobs/plan.hpp"
#include "tuner/training/course.hpp"
#include "tuner/training/trainer.hpp"

namespace fairylab {

/// What `train` is asked for.
struct TrainingPlan {
    TrainerSettings settings;
    std::vector<std::uint64_t> games;  ///< by round; the last serves all later ones
    std::size_t rounds = 0;            ///< a folder may go on to more
    Path folder;
    int seconds = 0;  ///< if set, the training is timed, and chooses its own games and rounds
};

struct Training {
    std::vector<Round> rounds;
    std::optional<MatchScore> gain;  ///< nothing if no round's weights were adopted
    std::optional<Course> course{};  ///< in place of both, if the training was timed
};

jobs::Plan plan_of(const TrainingPlan& training);
/// Reads the record of such a plan.
TrainingPlan training_in(const Json& record, const jobs::Store& store);

/// Leaves the best weights in the folder's weights.json.
Training run_training(const TrainingPlan& plan, Monitor& monitor);

/// Its `rounds` and `gain`.
Json to_json(const Training& training);
Json to_json(const TrainingPlan& plan, const Training& training);

}  // namespace fairylab
