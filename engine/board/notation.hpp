#pragma once

#include <string>
#include <string_view>

#include "engine/board/game.hpp"

namespace fairylab {

// Each of these takes or gives a legal move of the game's current position.

std::string to_uci(const Game& game, Move move);
std::string to_san(const Game& game, Move move);

/// Also accepts castling written as the king taking its partner.
Move parse_uci(const Game& game, std::string_view text);

/// What `+` stands for after a move that could either promote as in shogi, or check without promoting.
enum class PlusSign : std::uint8_t { Check, Promotion };

/// Reads a move as programs and people write it: SAN, coordinates or shogi's own squares, with figurines and
/// annotations. A refusal says whether it is unreadable, illegal or ambiguous, and lists the choices.
Move parse_san(const Game& game, std::string_view text, PlusSign plus);
Move parse_san(const Game& game, std::string_view text);

/// The same, but any letter may be in the wrong case.
Move parse_typed_move(const Game& game, std::string_view text);

/// Plays a line as a person types it, with or without move numbers. A refusal names the move.
void play_typed_line(Game& game, std::string_view line);

/// Whether the word is only a remark on a move, such as `!?`, `+=` or `e.p.`.
bool is_annotation(std::string_view word);

/// The number of the move to be played, as in "12." or "12...".
std::string move_number_text(const Game& game);

/// Whether a line puts the number before that move: White's, or where turns are series, the first of each.
bool is_numbered(const Game& game);

/// Names the move to be played for a message, as in "White's move 12".
std::string move_place(const Game& game);

/// Turns "1.e4" into "e4", and "1." into "".
std::string_view without_move_number(std::string_view word);

/// A line in numbered SAN, as in "1. e4 e5 2. Nf3".
std::string line_text(Game game, std::span<const Move> moves);
std::vector<std::string> uci_texts(Game game, std::span<const Move> moves);

}  // namespace fairylab
