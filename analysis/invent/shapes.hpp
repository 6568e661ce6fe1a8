#pragma once

#include "engine/variant/rules.hpp"

namespace fairylab {

/// A way to move that a new piece might have.
struct MoveShape {
    std::string betza;
    Movement movement;
    double intricacy;  ///< how much a player has to learn; 1 for a well-known move alone
};

/// Every simple one that none of the game's pieces has, and that can go forwards. No two move alike.
std::vector<MoveShape> simple_shapes(const Rules& rules);

/// The share of their squares that two pieces have in common, from 0 to 1. Near squares count most.
double likeness(const Movement& one, const Movement& other);

}  // namespace fairylab
