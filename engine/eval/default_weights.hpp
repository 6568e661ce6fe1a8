#pragma once

#include <string>

#include "engine/eval/weights.hpp"

namespace fairylab {

/// The shipped weights that were trained under these rules; or else those of the nearest ancestor that
/// has any, inherited; or else the prior.
Weights default_weights(const VariantPtr& variant);

bool has_shipped_weights(const Variant& variant);

/// Identifies the shipped file that those come from; empty if they are the prior.
std::string default_weights_origin(const Variant& variant);

/// Which of the three that is, as a phrase.
std::string default_weights_source(const Variant& variant);

inline constexpr std::string_view kDefaultWeights = "default";
inline constexpr std::string_view kPriorWeights = "prior";

constexpr bool is_weights_keyword(std::string_view choice) {
    return choice == kDefaultWeights || choice == kPriorWeights;
}

/// `choice` is one of those keywords, or the path of a weights file.
Weights chosen_weights(const VariantPtr& variant, std::string_view choice);

}  // namespace fairylab
