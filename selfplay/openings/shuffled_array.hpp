#pragma once

#include "engine/board/game.hpp"
#include "support/random.hpp"

namespace fairylab {

/// An array of Chess960, or of another game in its manner: the castling rank in any order that leaves the
/// king between its partners and colourbound twins on both colours, and Black's the same. The game's own
/// array if its two ranks differ, or no other is legal.
Game shuffled_array(const VariantPtr& variant, Random& random);

}  // namespace fairylab
