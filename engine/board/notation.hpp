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

}  // namespace fairylab
