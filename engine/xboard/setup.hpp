#pragma once

#include <optional>
#include <string>

#include "engine/variant/variant.hpp"

/// How a variant is told to XBoard and WinBoard.
namespace fairylab::xboard {

/// Why XBoard's board could not follow a game of these rules, if it could not.
std::optional<std::string> obstacle(const Rules& rules);

/// Whether XBoard has this very game, under the same name.
bool is_known(const Variant& variant);

/// The name under which the variant is offered. XBoard takes any name with `atomic` in it for its own game of
/// that name, and likewise for others, so such a word is broken by a `_`.
std::string offered_name(const Variant& variant);

/// How many kinds of piece a hand may hold.
int holdings_size(const Rules& rules);

/// The piece that XBoard is to take for a pawn. It removes what that one takes en passant, unasked.
std::optional<PieceType> pawn_of(const Rules& rules);

/// The piece that it is to take for a king. It takes any long step of that one along a rank for castling.
std::optional<PieceType> king_of(const Rules& rules);

/// On a board of just ten ranks, XBoard counts them from 0.
std::string fen_as_ours(const Rules& rules, std::string_view fen);

/// The `setup` and `piece` lines. There are none for a game that XBoard knows.
std::string setup_lines(const Variant& variant);

}  // namespace fairylab::xboard
