#pragma once

#include "engine/board/fen.hpp"
#include "engine/variant/ini.hpp"
#include "engine/variant/variant.hpp"

// A change is an option of variants.ini with its value, or one of two shorthands: `moves.X` gives the piece
// with the letter X other moves, and `array` gives both sides another back rank.
namespace fairylab {

/// Refuses a key that is neither an option nor a shorthand.
void check_change_key(const std::string& key);

/// Expands the shorthands in `changes` into plain options, so that any variants.ini can hold them.
IniSection spelt_out(const Rules& parent, IniSection changes);

/// The options that give a piece other moves. It keeps its letter, its squares and its place in every set.
std::vector<IniEntry> entries_for_new_moves(const Rules& rules, const PieceRule& piece,
                                            const std::string& moves);

/// The options that add a piece which is not in the array, but which pawns may promote to.
std::vector<IniEntry> entries_for_new_piece(const Rules& rules, char letter, const std::string& moves);

/// A word of `pieceNames`. Refuses a name that such a line could not hold.
std::string piece_name_word(char letter, std::string_view name);

/// The child of `parent` that a section of plain options defines.
Rules child_rules(const Variant& parent, const IniSection& section);

/// The FEN of an array that was made from the game's own, with those castling rights that it still allows.
std::string array_fen(const Rules& rules, Setup setup);

std::string section_text(const IniSection& section);

}  // namespace fairylab
