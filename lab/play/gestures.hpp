#pragma once

#include "engine/board/game.hpp"
#include "support/json_fwd.hpp"

namespace fairylab::lab {

/// Every way to enter a legal move on the page, which so needs no rule.
///
/// Each of `gestures` is a move in UCI and then its steps. A step is a square, a piece in hand such as `@N`,
/// or a button such as `?e8=Q`. No gesture is the start of another. `pictures` has the piece for such a
/// button, and `halfway` the board after a move that still lacks its wall, by its steps.
Json gestures_json(const Game& game);

}  // namespace fairylab::lab
