#pragma once

#include "engine/board/position.hpp"

namespace fairylab {

/// Appends what follows from a move whose own changes are listed: gating, flips, a blast, and turning to
/// stone.
template <class Bits>
void list_side_effects(const Position<Bits>& position, Move move, Changes& changes);

/// The pieces next to `square` that a capture there would blow up.
template <class Bits>
Bits blast_victims(const Position<Bits>& position, Square square) {
    const Tables<Bits>& tables = position.tables();
    Bits victims = tables.king_steps(square) & position.all_pieces() & ~position.of_type(tables.chess_pawn);
    for (const PieceType type : tables.blast_immune_types) victims &= ~position.of_type(type);
    return victims;
}

/// The enemies that the move would turn into friends.
template <class Bits>
Bits flipped_by(const Position<Bits>& position, Move move);

/// The squares on which `enclosingDrop` lets the side drop a piece. Some may be occupied.
template <class Bits>
Bits enclosing_squares(const Position<Bits>& position, Color us);

}  // namespace fairylab
