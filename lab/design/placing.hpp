#pragma once

#include "engine/board/fen.hpp"
#include "support/json_fwd.hpp"

namespace fairylab::lab {

/// In a game's array, a king and a rook may castle from wherever they are put. In any other position they may
/// only from their squares in the array.
enum class Placing : std::uint8_t { Array, Position };

/// Applies what a hand has done on the page's board. Any of these fields may be in `edit`:
///   clear    true empties the board and the hands
///   squares  a symbol of FEN for each square, or "" to empty it
///   hand     a letter of FEN for each piece to add to a hand; `from_hand` likewise takes them away
///   mirror   true does the same for the other side
///   side     "white" or "black", to move
Setup placed(const Rules& rules, const Setup& before, const Json& edit, Placing placing);

/// Gives `after` each right to castle that it can have, but for those that `before` could have had and had
/// not.
void restore_castling(const Rules& rules, const Setup& before, Setup& after, Placing placing);

}  // namespace fairylab::lab
