#pragma once

#include "engine/board/position.hpp"

namespace fairylab {

/// Noisy moves are captures and promotions; quiet ones are the rest.
enum class MoveSet : std::uint8_t { Noisy, Quiet, All };

/// Appends the legal moves of that set. Search, perft and the referee all use this one generator.
template <MoveSet Set, class Bits>
void generate(const Position<Bits>& position, MoveList& moves);

/// For a move remembered from another position.
template <class Bits>
bool is_legal(const Position<Bits>& position, Move move);

/// The number of move sequences of that length. It lists the last moves but does not make them.
template <class Bits>
std::uint64_t perft(Position<Bits>& position, int depth);

}  // namespace fairylab
