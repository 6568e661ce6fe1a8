#pragma once

#include "analysis/improve/race.hpp"

/// The job of the `improve` command.
namespace fairylab {

jobs::Plan plan_of(const ImprovementPlan& improvement);
/// Reads the record of such a plan.
ImprovementPlan improvement_in(const Json& record, const jobs::Store& store);

/// Races and confirms as one job, and leaves the answer in the folder too.
Improvement run_improvement(const ImprovementPlan& plan, Monitor& monitor);

}  // namespace fairylab
