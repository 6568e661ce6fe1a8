#pragma once

#include "selfplay/formats/skips.hpp"
#include "selfplay/openings/openings.hpp"

namespace fairylab {

/// Reads the distinct openings of a file: the sound lines of a book, the games and variations of a PGN
/// file, or a FEN or EPD position on each line. Lines are cut to `most_plies`.
std::vector<Opening> read_openings(const VariantPtr& variant, const Path& path,
                                   std::optional<std::size_t> most_plies = {});

/// The same, where a few bad games or lines may be skipped with a warning.
std::vector<Opening> read_openings(const VariantPtr& variant, const Path& path,
                                   std::optional<std::size_t> most_plies, Strictness strictness,
                                   Monitor& monitor);

}  // namespace fairylab
