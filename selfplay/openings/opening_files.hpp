#pragma once

#include "selfplay/openings/openings.hpp"

namespace fairylab {

/// Reads the distinct openings of a file: the sound lines of a book, the games and variations of a PGN
/// file, or a FEN or EPD position on each line. Lines are cut to `most_plies`.
std::vector<Opening> read_openings(const VariantPtr& variant, const Path& path,
                                   std::optional<std::size_t> most_plies = {});

}  // namespace fairylab
