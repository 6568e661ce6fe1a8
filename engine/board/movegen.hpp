#pragma once

#include "engine/board/general_position.hpp"

namespace fairylab {

/// Noisy moves are captures and promotions; quiet ones are the rest.
enum class MoveSet : std::uint8_t { Noisy, Quiet, All };

/// Appends the legal moves of that set. Search, perft and the referee all use this one generator.
template <MoveSet Set, class Bits>
void generate(const Position<Bits>& position, MoveList& moves);

/// Generates on the general board, where a position with a `sudden_end` has no moves.
void generate(MoveSet set, const GeneralPosition& position, MoveList& moves);

template <MoveSet Set>
void generate(const GeneralPosition& position, MoveList& moves) {
    generate(Set, position, moves);
}

/// Appends the moves of the pieces on `squares`, and the drops there, ignoring any `sudden_end`.
void generate_regardless_of_end(const GeneralPosition& position, Bitboard128 squares, MoveList& moves);

/// Checks a move that may come from another position, such as a TT move or a killer.
template <class Bits>
bool is_legal(const Position<Bits>& position, Move move);
bool is_legal(const GeneralPosition& position, Move move);

/// Counts the move sequences of that length. The last ply is counted in bulk, without being played.
template <class Board>
std::uint64_t perft(Board& position, int depth);

}  // namespace fairylab
