#pragma once

#include "engine/board/game.hpp"
#include "support/random.hpp"

namespace fairylab {

/// A Chess960 array, or the like for another game: both castling ranks in one random order that leaves the
/// king between its rooks and colourbound twins on both colours. It returns the game's own array if the two
/// ranks differ, or if no other is legal.
Game shuffled_array(const VariantPtr& variant, Random& random);

}  // namespace fairylab
