#pragma once

#include <string>

#include "engine/eval/weights.hpp"
#include "support/files.hpp"
#include "support/json_fwd.hpp"

namespace fairylab {

/// A JSON object that maps each weight's name to [opening, ending].
Json weight_values_to_json(const Weights& weights);

/// Refuses a missing, unknown or oversized weight.
Weights weight_values_from_json(const VariantPtr& variant, const Json& values);

/// Sets `object[prefix + "weights"]` to the values, and `object[prefix + "network"]` if there is one.
void put_weights(Json& object, const Weights& weights, const std::string& prefix = "");

/// Reads what `put_weights` wrote.
Weights weights_in(const Json& object, const VariantPtr& variant, const std::string& prefix = "");

/// The same weights, tied to another copy of their rules. Refuses oversized ones.
Weights weights_for_copy(const Weights& weights, const VariantPtr& variant);

/// A hash of the values and the network.
std::string weights_hash(const Weights& weights);

/// The text of a weights file. `origin` says how the weights were made.
std::string weights_file_text(const Weights& weights, const Json& origin);

/// Refuses weights that were made under other rules.
Weights parse_weights_file(const VariantPtr& variant, std::string_view text);
Weights read_weights_file(const VariantPtr& variant, const Path& path);

}  // namespace fairylab
