#pragma once

#include <string>

#include "engine/eval/weights.hpp"

namespace fairylab {

/// The shipped model that was trained under these rules. Without one, it is inherited from the nearest
/// ancestor whose network suits the game, and failing that these are the linear weights.
Weights default_weights(const VariantPtr& variant);

/// The shipped weights that have no network, or those of the nearest ancestor, or else the prior. They carry
/// over to any rules, so no game of a comparison has a head start.
Weights linear_weights(const VariantPtr& variant);

/// The linear weights if `weights` are the default ones, and else `weights`. Release 0.1 had no models, and
/// work that began with its default goes on with that.
Weights with_former_default(const Weights& weights);

bool has_shipped_weights(const Variant& variant);

/// A digest of the shipped file that the weights come from; empty if they are the prior.
std::string default_weights_origin(const Variant& variant);
std::string linear_weights_origin(const Variant& variant);

/// Says where the default weights come from, as in "inherited from chess".
std::string default_weights_source(const Variant& variant);

inline constexpr std::string_view kDefaultWeights = "default";
inline constexpr std::string_view kLinearWeights = "linear";
inline constexpr std::string_view kPriorWeights = "prior";

constexpr bool is_weights_keyword(std::string_view choice) {
    return choice == kDefaultWeights || choice == kLinearWeights || choice == kPriorWeights;
}

/// `choice` is "default", "linear", "prior", or the path of a weights file.
Weights chosen_weights(const VariantPtr& variant, std::string_view choice);

}  // namespace fairylab
