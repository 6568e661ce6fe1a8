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

/// The child of `parent` that a section of plain options defines.
Rules child_rules(const Variant& parent, const IniSection& section);

/// The FEN of an array that was made from the game's own, with those castling rights that it still allows.
std::string array_fen(const Rules& rules, Setup setup);

std::string section_text(const IniSection& section);

}  // namespace fairylab
