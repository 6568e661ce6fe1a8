#pragma once

#include "analysis/improve/search.hpp"

/// The jobs of the `improve` command: a race of given changes, and a search for some.
namespace fairylab {

jobs::Plan plan_of(const ImprovementPlan& improvement);
/// Reads the record of such a plan.
ImprovementPlan improvement_in(const Json& record, const jobs::Store& store);

/// Races and confirms as one job, and leaves the answer in the folder too.
Improvement run_improvement(const ImprovementPlan& plan, Monitor& monitor);

// The same for a search, whose record has the field `search`.
jobs::Plan plan_of(const RepairPlan& repair);
RepairPlan repair_in(const Json& record, const jobs::Store& store);
Json run_repair(const RepairPlan& plan, Monitor& monitor);

}  // namespace fairylab
