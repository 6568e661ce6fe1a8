#pragma once

#include "analysis/batch/folder.hpp"

namespace fairylab {

/// Does what the folder lacks of one step, on every thread that is free, and writes its result. The caller
/// holds its lock, and any weights that it needs are tuned.
void do_step(const Job& job, const JobStep& step, const JobFolder& folder, Monitor& monitor);

}  // namespace fairylab
