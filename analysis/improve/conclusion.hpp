#pragma once

#include "analysis/improve/search.hpp"

namespace fairylab {

/// The answer of a search, which has every field of a race's. The results are those of the confirmation: the
/// original, and then the runners that are `confirmed`. If there are none, it fails with each one's reason.
Json conclusion_of(const RepairPlan& plan, const Pool& pool, std::span<const std::size_t> confirmed,
                   const Job& confirmation, const JobResults& results);

}  // namespace fairylab
