#pragma once

// Rules and weights. This also brings `variant_from_text`, `Catalogue`, `default_weights`, `prior_weights`,
// `read_weights_file`, `InputError` and `version`.

#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/version.hpp"
#include "support/error.hpp"

namespace fairylab {

/// A shipped variant by its name, or the variant of an ini file with one section.
VariantPtr find_variant(const std::string& name_or_file);

/// Writes a file for `read_weights_file` or `--weights`. A different file of that name is kept as NAME.~N~.
void write_weights_file(const Weights& weights, const Path& path);

}  // namespace fairylab
