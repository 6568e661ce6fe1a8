#pragma once

#include "analysis/balance/exports.hpp"
#include "analysis/batch/folder.hpp"

namespace fairylab {

struct JobResults {
    Comparison comparison;

    /// For each task, the name of each variant that has an answer, and that answer as JSON.
    ByTask<std::vector<std::pair<std::string, std::string>>> answers;

    std::vector<Casualty> casualties;
    std::vector<std::string> warnings;
    std::vector<std::string> engines;
};

/// From the steps in the folder. A variant that lacks one is a casualty.
JobResults collect_results(const Job& job, const JobFolder& folder, const Monitor& monitor);

/// Does every step that the folder lacks, and collects.
JobResults run_job(const Job& job, const JobFolder& folder, bool allow_other_engine, Monitor& monitor);

Json to_json(const Job& job, const JobResults& results);

/// As results.json and results.csv.
void write_results(const Job& job, const JobResults& results, const JobFolder& folder, Monitor& monitor);

}  // namespace fairylab
