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

/// Ignores check marks and annotations, and accepts more disambiguation than is needed.
Move parse_san(const Game& game, std::string_view text);

/// SAN, or else UCI text.
Move parse_typed_move(const Game& game, std::string_view text);

/// For the move to be played: "12." or "12...".
std::string move_number_text(const Game& game);

/// The same for a message: "White's move 12".
std::string move_place(const Game& game);

/// "e4" of "1.e4", and nothing of "1.".
std::string_view without_move_number(std::string_view word);

/// Moves in turn, as in "1. e4 e5 2. Nf3".
std::string line_text(Game game, std::span<const Move> moves);
std::vector<std::string> uci_texts(Game game, std::span<const Move> moves);

}  // namespace fairylab
