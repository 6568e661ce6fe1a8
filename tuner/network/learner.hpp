#pragma once

#include "tuner/network/fit.hpp"
#include "tuner/network/lessons.hpp"

namespace fairylab {

/// What one step of learning has to go on.
struct LearningStep {
    std::vector<LogPart> logs;
    std::uint64_t plies = 0;  ///< in those logs
    double seconds = 0;       ///< as the schedule counts them
    std::uint64_t seed = 0;
    Path scratch;
    double rate = FitSettings().rate;
};

/// Tunes the linear terms of `latest`, and then its network. One is added once it predicts held-out games
/// better than those terms alone, and widened as the games grow. `first` are the weights that the training
/// began from.
Weights learn(const Weights& latest, const Weights& first, const LearningStep& step, Monitor& monitor);

}  // namespace fairylab
