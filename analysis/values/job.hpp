#pragma once

#include "analysis/values/plan.hpp"
#include "jobs/plan.hpp"

/// The job of the `values` command.
namespace fairylab {

jobs::Plan plan_of(const ValuesPlan& values);
/// Reads the record of such a plan.
ValuesPlan values_in(const Json& record, const jobs::Store& store);

/// Plays the games that the folder lacks, and leaves the answer there too.
Valuation run_values(const ValuesPlan& plan, Monitor& monitor);

}  // namespace fairylab
