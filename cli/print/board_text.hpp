#pragma once

#include <string>

#include "engine/board/fen.hpp"

namespace fairylab::cli {

/// Draws the board from `near`'s side, with the pieces in hand, the checks left and any count of moves.
std::string board_text(const Rules& rules, const Setup& setup, Color near = Color::White);

/// A diagram of each piece's moves, side by side, and what the marks mean.
std::string diagrams_text(const Rules& rules);

}  // namespace fairylab::cli
