#pragma once

#include "engine/board/position.hpp"

namespace fairylab {

/// Where the wall that follows a move may go. A move is legal only if there is such a square.
template <class Bits>
Bits wall_squares(const Position<Bits>& position, Move move);

/// Where a wall may go in place of a move.
template <class Bits>
Bits wall_squares(const Position<Bits>& position);

}  // namespace fairylab
