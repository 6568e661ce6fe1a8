#pragma once

#include <string>

#include "engine/variant/rules.hpp"

namespace fairylab {

/// A piece's moves as White sees them, such as "moves as a queen, or leaps as a knight".
std::string move_words(const Rules& rules, const Movement& movement);

}  // namespace fairylab
