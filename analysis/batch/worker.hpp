#pragma once

#include "analysis/batch/folder.hpp"

namespace fairylab {

/// Does the steps that the folder lacks, side by side in the current TBB arena. A step that fails ends its
/// chain, and is recorded in the folder; the others go on. Returns how many failed.
std::size_t run_chains(const Job& job, std::span<const Chain> chains, const JobFolder& folder,
                       bool allow_other_engine, Monitor& monitor);

}  // namespace fairylab
