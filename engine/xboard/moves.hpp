#pragma once

#include <string>
#include <string_view>

#include "engine/board/game.hpp"

/// Moves in XBoard's coordinates. On a board of just ten ranks, those count from 0.
namespace fairylab::xboard {

/// A move that removes or carries a second piece in a way that XBoard would not guess has two legs, with a
/// comma between.
std::string move_text(const Game& game, Move move);

/// Also accepts the other spellings that XBoard has for castling, and a move without its first leg.
Move parse_move(const Game& game, std::string_view text);

/// Leads a player through a move, by marking the squares that a lifted piece may go to.
class Guide {
public:
    /// The `highlight` line for a piece that is lifted there.
    std::string lift(const Game& game, std::string_view square);
    /// The `choice` line for a promotion there, or nothing.
    std::string put(const Game& game, std::string_view square);

private:
    std::string from_;
    std::string via_;  ///< where the first of two legs has ended
};

}  // namespace fairylab::xboard
