#pragma once

#include "analysis/batch/job.hpp"
#include "engine/variant/catalogue.hpp"

namespace fairylab {

/// What the caller adds to a job file.
struct JobFlags {
    std::optional<std::uint64_t> seed{};  ///< in place of the file's
    std::optional<std::string> engine{};  ///< the SPEC of a player for the cross-check
};

/// Reads a job as users write it, and expands its sweep; or reads a folder's plan.json. Refuses with every
/// error, each with its place.
Job read_job_file(const Path& path, Catalogue catalogue, const JobFlags& flags, Monitor& monitor);

/// The same, for a plan that has been read.
Job job_of_plan(const Json& record, const JobFlags& flags, Monitor& monitor);

}  // namespace fairylab
