#pragma once

#include "jobs/plan.hpp"

namespace fairylab {

/// Version 0.1 left a plan.json only for `batch` and `balance -o`, and `spsa` has none. This makes enough of
/// a plan for a report from what any other command left. Refuses a folder that no command did.
jobs::Plan plan_of_old_folder(const jobs::Store& store);

}  // namespace fairylab
