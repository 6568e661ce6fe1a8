#pragma once

#include "engine/board/game.hpp"
#include "engine/eval/weights.hpp"
#include "engine/network/inputs.hpp"

namespace fairylab {

/// A position as a network's trainer sees it.
struct ObservedPosition {
    int linear_score = 0;  ///< for the side to move
    Input head = 0;
    InputList inputs;
};

/// One thread at a time may use it.
class Observer {
public:
    /// It uses only the linear terms of the weights.
    static std::unique_ptr<Observer> create(const Weights& weights);
    virtual ~Observer() = default;

    /// The result lasts until the next call.
    virtual const ObservedPosition& observe(const Game& game) = 0;
};

}  // namespace fairylab
