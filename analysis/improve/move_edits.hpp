#pragma once

#include "engine/variant/rules.hpp"

namespace fairylab {

/// Other moves for a piece.
struct MoveEdit {
    std::string betza;
    std::string clause;  ///< follows the piece's name, as in "gains a move (leaps as a knight)"
};

/// Each adds, drops, shortens or lengthens one move, or swaps in a well-known piece. No two move alike.
std::vector<MoveEdit> move_edits_of(const Rules& rules, const PieceRule& piece);

}  // namespace fairylab
