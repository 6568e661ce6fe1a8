#pragma once

#include "engine/board/position.hpp"

// What makes a Setup one that can be played from. Each of these refuses it with the reason if it is not.
namespace fairylab {

/// Returns `setup`, whose hands must fit a position's counters.
const Setup& with_room_for_hands(const Setup& setup);

/// The position has its pieces, but does not yet know its checks.
template <class Bits>
void require_playable(const Position<Bits>& position);

/// The piece that has just passed the squares that a FEN names for en passant.
template <class Bits>
Square passer_of(const Position<Bits>& position, Bits named);

}  // namespace fairylab
