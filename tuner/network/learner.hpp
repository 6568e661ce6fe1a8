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

/// Tunes the linear terms afresh from `first`, the weights that the training began from, and then the network
/// of `latest`. One is added once it predicts held-out games better than those terms alone, and widened as
/// the games grow.
Weights learn(const Weights& latest, const Weights& first, const LearningStep& step, Monitor& monitor);

}  // namespace fairylab
