#pragma once

#include <string>

#include "selfplay/log_reader.hpp"

namespace fairylab {

/// One game in PGN's export form, with each searched move's score as a comment, and a blank line after it.
std::string to_pgn(const LoggedGame& game);

}  // namespace fairylab
