#pragma once

#include <string>

#include "engine/eval/weights.hpp"

namespace fairylab {

/// The shipped weights that were trained under these rules. Without any, they are inherited from the
/// nearest ancestor that has some, and failing that they are the prior.
Weights default_weights(const VariantPtr& variant);

bool has_shipped_weights(const Variant& variant);

/// A digest of the shipped file that the default weights come from; empty if they are the prior.
std::string default_weights_origin(const Variant& variant);

/// Says where the default weights come from, as in "inherited from chess".
std::string default_weights_source(const Variant& variant);

inline constexpr std::string_view kDefaultWeights = "default";
inline constexpr std::string_view kPriorWeights = "prior";

constexpr bool is_weights_keyword(std::string_view choice) {
    return choice == kDefaultWeights || choice == kPriorWeights;
}

/// `choice` is "default", "prior", or the path of a weights file.
Weights chosen_weights(const VariantPtr& variant, std::string_view choice);

}  // namespace fairylab
