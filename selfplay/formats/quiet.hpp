#pragma once

#include "engine/board/game.hpp"
#include "engine/search/score.hpp"
#include "selfplay/logs/game_record.hpp"

namespace fairylab {

/// Whether the side to move is not in check, and the move played is no capture or promotion.
inline bool is_calm(const Game& game, Move move) {
    return !game.in_check() && !game.is_noisy(move);
}

/// Whether the position is calm and a search chose the move, rather than the opening.
inline bool is_settled(const Game& game, Move move, const Ply& ply) {
    return ply.score && is_calm(game, move);
}

/// Whether it is settled with no mate in sight, so that its static evaluation should predict the result.
inline bool is_quiet(const Game& game, Move move, const Ply& ply) {
    return is_settled(game, move, ply) && !is_decisive(ply.score.value_or(0));
}

}  // namespace fairylab
