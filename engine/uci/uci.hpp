#pragma once

#include <iosfwd>

#include "engine/variant/catalogue.hpp"

namespace fairylab {

/// Speaks UCI until `quit` or the end of the input. A bad command is reported as `info string error:`
/// and the loop goes on. If the first line is `xboard`, it speaks that protocol instead.
void run_uci(Catalogue catalogue, const VariantPtr& first_variant, std::istream& input, std::ostream& output);

}  // namespace fairylab
