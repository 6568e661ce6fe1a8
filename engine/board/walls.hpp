#pragma once

#include "engine/board/move_groups.hpp"
#include "engine/board/position.hpp"

namespace fairylab {

/// Where the wall that follows a move may go. A move is legal only if there is such a square.
template <class Bits>
Bits wall_squares(const Position<Bits>& position, Move move);

/// Where a wall may go in place of a move.
template <class Bits>
Bits wall_squares(const Position<Bits>& position);

/// From `first` on, keeps the moves after which a wall can be put up.
template <class Bits>
void keep_those_with_walls(const Position<Bits>& position, MoveGroup<Bits>* first, MoveGroups<Bits>& moves) {
    moves.narrow(first, [&](const MoveGroup<Bits>& group) {
        return targets_that(group, ~Bits(), [&](Move move) { return wall_squares(position, move).any(); });
    });
}

}  // namespace fairylab
