#pragma once

#include "analysis/batch/job.hpp"
#include "analysis/batch/job_fields.hpp"

namespace fairylab {

/// Reads a job file's tasks and their settings, into a job that has its counts and variants. A cross-check
/// that the file asks for has no engine yet.
void read_tasks(JobFields& fields, const Effort& effort, Job& job);

/// With no engine yet.
CrossCheckTask usual_cross_check(const Job& job);

}  // namespace fairylab
