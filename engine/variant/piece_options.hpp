#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/variant/rules.hpp"

namespace fairylab {

/// The options that define a piece, in the order in which they apply.
std::vector<std::string> piece_option_keys();

/// Applies `key = value`, such as `rook = r`, `queen = -` or `customPiece1 = a:B2`.
void define_piece(Rules& rules, const std::string& key, std::string_view value);

/// A letter that no piece has, taken from `name` if possible.
char free_letter(const Rules& rules, std::string_view name);

/// The first customPiece option that is not in use.
std::string free_custom_key(const Rules& rules);

/// Whether a piece with other moves could not stand in for this one. Any other role, such as the rook's in a
/// counting rule, is simply lost with the piece.
bool has_fixed_moves(const Rules& rules, const PieceRule& piece);

/// The value that `define_piece` turns into this piece.
std::string piece_option_value(const PieceRule& piece);

}  // namespace fairylab
