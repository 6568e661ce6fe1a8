#pragma once

#include "engine/variant/catalogue.hpp"

namespace fairylab {

/// The game that a PGN's Variant tag names, as Lichess, pychess, python-chess, cutechess and Fairyground
/// spell it. Null if the tag is no game's that the catalogue has.
VariantPtr variant_tagged(const Catalogue& catalogue, std::string_view tag);

/// Whether the tag is of a well-known game that is not shipped, and so no other name for the user's own.
bool is_tag_of_unshipped_game(std::string_view tag);

}  // namespace fairylab
