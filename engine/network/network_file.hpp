#pragma once

#include "engine/network/network.hpp"
#include "support/json_fwd.hpp"

namespace fairylab {

Json to_json(const Network& network);

/// Refuses a network that is damaged, or whose inputs are not those of these rules.
NetworkPtr network_from_json(const Rules& rules, const Json& json);

/// A hash of the weights.
std::string network_hash(const Network& network);

}  // namespace fairylab
