#pragma once

#include "engine/board/position.hpp"

// The counting rules of makruk and its kin: the side that is behind counts its moves, and draws if it lasts.
namespace fairylab {

struct Count {
    int limit;  ///< in plies; 0 while nobody counts
    int plies;
};

/// The count after the move that led to the position, which still holds the count from before it.
template <class Bits>
Count count_after_move(const Position<Bits>& position, bool took_pawn);

}  // namespace fairylab
