#pragma once

#include "analysis/balance/exports.hpp"
#include "analysis/batch/plan.hpp"

namespace fairylab {

struct JobResults {
    Comparison comparison;

    /// For each task, the name of each variant that has an answer, and that answer as JSON.
    ByTaskKind<std::vector<std::pair<std::string, std::string>>> answers;

    std::vector<Casualty> casualties;
    std::vector<std::string> warnings;
    std::vector<std::string> engines;
};

/// From the tasks in the folder. A variant that lacks one is a casualty.
JobResults collect_results(const Job& job, const jobs::Store& folder, const Monitor& monitor);

/// Does every task that the folder lacks, and collects.
JobResults run_job(const Job& job, const jobs::Store& folder, bool allow_other_engine, Monitor& monitor);

Json to_json(const Job& job, const JobResults& results);

/// Writes results.json and results.csv.
void write_results(const Job& job, const JobResults& results, const jobs::Store& folder, Monitor& monitor);

}  // namespace fairylab
