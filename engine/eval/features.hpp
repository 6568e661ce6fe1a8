#pragma once

#include <memory>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/eval/weights.hpp"

namespace fairylab {

/// How often a weight counts in a position: White's count less Black's.
struct Feature {
    std::uint16_t weight;  ///< a WeightId, kept small because a tuner holds millions
    std::int16_t count;

    bool operator==(const Feature&) const = default;
};

/// The evaluation seen from outside the engine. One thread at a time may use it.
class FeatureReader {
public:
    static std::unique_ptr<FeatureReader> create(const Weights& weights);
    virtual ~FeatureReader() = default;

    /// The non-zero features, in order of weight. Their sum, tapered by Game::phase, is White's linear score.
    virtual std::vector<Feature> features(const Game& game) = 0;

    /// The static evaluation that the search uses, with any network, in centipawns for the side to move.
    virtual int evaluate(const Game& game) = 0;
};

}  // namespace fairylab
