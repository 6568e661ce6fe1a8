#pragma once

#include "jobs/plan.hpp"

namespace fairylab::jobs {

/// Names each damaged file of the chosen tasks that are done, and leaves those tasks to be done again.
void find_damage(const Plan& plan, const Selection& chosen, Monitor& monitor);

/// Does the chosen tasks that the store lacks, and those that they need, side by side in the current TBB
/// arena. A failure is recorded in the store. If the plan survives it, this returns how many failed.
std::size_t run_tasks(const Plan& plan, const Selection& chosen, Monitor& monitor);

}  // namespace fairylab::jobs
