#pragma once

#include "engine/endings/ending_rules.hpp"

namespace fairylab {

/// Where a turn or reflection of the board takes each square. Square::None stays as it is.
using SquareMap = ByPlace<Square>;

/// Those under which an ending plays the same, with all that its men can promote to. The identity is first.
std::vector<SquareMap> symmetries_of(const EndingRules& endings, const Material& material);

}  // namespace fairylab
