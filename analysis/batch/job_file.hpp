#pragma once

#include "analysis/batch/job.hpp"
#include "engine/variant/catalogue.hpp"

namespace fairylab {

/// Reads a job as users write it, and expands its sweep. Refuses with every error, each with its place.
/// A `seed` takes the place of the file's.
Job read_job_file(const Path& path, Catalogue catalogue, std::optional<std::uint64_t> seed, Monitor& monitor);

}  // namespace fairylab
