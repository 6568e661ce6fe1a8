#pragma once

#include "engine/board/general_position.hpp"

namespace fairylab {

/// Noisy moves are captures and promotions; quiet ones are the rest.
enum class MoveSet : std::uint8_t { Noisy, Quiet, All };

/// Appends the legal moves of that set. Search, perft and the referee all use this one generator.
template <MoveSet Set, class Bits>
void generate(const Position<Bits>& position, MoveList& moves);

/// The same on the general board, where a game that has ended suddenly has none.
void generate(MoveSet set, const GeneralPosition& position, MoveList& moves);

template <MoveSet Set>
void generate(const GeneralPosition& position, MoveList& moves) {
    generate(Set, position, moves);
}

/// The moves of the pieces on `squares`, and the drops there, as if the game went on.
void generate_regardless_of_end(const GeneralPosition& position, Bitboard128 squares, MoveList& moves);

/// For a move remembered from another position.
template <class Bits>
bool is_legal(const Position<Bits>& position, Move move);
bool is_legal(const GeneralPosition& position, Move move);

/// The number of move sequences of that length. It lists the last moves but does not make them.
template <class Board>
std::uint64_t perft(Board& position, int depth);

}  // namespace fairylab
