#pragma once

#include "engine/board/fen.hpp"

namespace fairylab {

/// The square of the piece that castles, if it stands on the castling rank.
std::optional<Coord> castling_king(const Rules& rules, const Setup& setup, Color color);

/// Adds the rook (the "partner") that one letter of a FEN's castling field names. Place the pieces first.
void read_castling_right(const Rules& rules, char right, Setup& setup);

/// Reads all of that field. With `gating`, a file's letter marks a piece that has not moved.
void read_castling_field(const Rules& rules, std::string_view field, Setup& setup);

std::string castling_text(const Rules& rules, const Setup& setup);

/// Whether the game has no piece that castles, or none to castle with.
bool lacks_castling_pieces(const Rules& rules, Color color);

}  // namespace fairylab
