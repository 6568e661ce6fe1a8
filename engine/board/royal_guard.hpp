#pragma once

#include "engine/board/position.hpp"

namespace fairylab {

/// Tests one of a piece's moves against all the rules about check: of a king, of pseudo-royal pieces, of
/// facing kings, and of checks that may not be given. It is for the few moves that the position's masks
/// cannot judge.
template <class Bits>
bool keeps_check_rules(const Position<Bits>& position, Move move);

}  // namespace fairylab
