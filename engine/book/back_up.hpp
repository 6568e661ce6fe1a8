#pragma once

#include "engine/book/book.hpp"

namespace fairylab {

/// Sets every move's `score` and every position's `best` by negamax, scoring an endless cycle as a draw.
/// Following the best moves, a side that is ahead makes progress.
void back_up(std::span<BookPosition> positions);

}  // namespace fairylab
