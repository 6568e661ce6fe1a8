#pragma once

#include "analysis/improve/forecast.hpp"

namespace fairylab {

/// What a generation of a search is made from.
struct Brief {
    Diagnosis diagnosis;
    Kept kept;
    std::vector<std::size_t> bases;  ///< the runners to add an edit to, besides the original
    std::size_t count = 0;
    std::uint64_t nodes = 0;  ///< of the race
};

/// Up to `count` new runners that look promising and pass the cheap tests, and those that failed the tests
/// on the way. Every kind of edit, and every base, gets its turn.
std::vector<Runner> propose(const Pool& pool, const Brief& brief, Monitor& monitor);

}  // namespace fairylab
