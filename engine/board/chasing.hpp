#pragma once

#include "engine/board/repetition.hpp"

namespace fairylab {

/// The pieces of the side to move that the move into this position chases, by the rules of the Asian Xiangqi
/// Federation as Fairy-Stockfish reads them. A chase is a new threat to win a piece other than the king or a
/// soldier on its own side of the river.
template <class Bits>
Bits chased_pieces(const Position<Bits>& position, const Visit& visit);

}  // namespace fairylab
