#pragma once

#include "engine/book/book.hpp"

namespace fairylab {

/// Sets every move's `score` and every position's `best` by negamax, with play that goes round for ever as a
/// draw. A side that is ahead makes progress by the best moves.
void back_up(std::span<BookPosition> positions);

}  // namespace fairylab
