#pragma once

#include "stats/estimate.hpp"
#include "tuner/texel/tuning_data.hpp"

namespace fairylab {

/// How much of the target is the search's score, and not the game's result. It cuts noise, at the
/// price of some echo of the weights that played.
inline constexpr double kDefaultSearchShare = 0.8;

struct Tuning {
    Weights weights;
    std::uint64_t games = 0;
    std::uint64_t positions = 0;
    double search_share = 0;
    double shrinkage = 0;  ///< the strength of the prior, as chosen on the validation games

    // The mean squared error against the results of the test games.
    double loss_before = 0;
    double loss_after = 0;
    Finding loss_gain{};
};

/// Texel tuning: fits every linear weight, shrunk towards `prior`. The result has the data's network.
Tuning tune(const TuningData& data, const Weights& prior, double search_share, Monitor& monitor);

/// Everything but the weights themselves.
Json to_json(const Tuning& tuning);

}  // namespace fairylab
