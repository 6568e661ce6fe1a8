#pragma once

#include <nlohmann/json_fwd.hpp>

namespace fairylab {

/// Keeps fields in the order written, so that stored bytes are both stable and readable.
using Json = nlohmann::ordered_json;

}  // namespace fairylab
