#pragma once

#include <iosfwd>

#include "engine/variant/catalogue.hpp"

namespace fairylab {

/// Speaks XBoard's protocol until `quit` or the end of the input. If the first variant is chess, it offers
/// every game that XBoard can show. Otherwise it offers that one alone, which makes XBoard choose it.
void run_xboard(Catalogue catalogue, const VariantPtr& first_variant, std::istream& input,
                std::ostream& output);

}  // namespace fairylab
