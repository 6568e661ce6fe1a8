#pragma once

#include "analysis/batch/results.hpp"
#include "cli/framework/run_flags.hpp"

/// What the commands that run jobs share.
namespace fairylab::cli {

inline constexpr Flag kJobWeightsFlag{
    "weights", "W", "tuned for each variant (the default), or untuned: 'default' or 'prior'"};
inline constexpr Flag kReplicatesFlag{"replicates", "N",
                                      "share the games among N separate tunings (default: 8)"};

/// A job with no variants yet, from `--effort`, `--games`, `--nodes`, `--seed` and the two flags above.
Job job_from_flags(const Call& call);

/// Fails the command, once its answer is printed, if any variant has none.
void fail_on_casualties(const JobResults& results);

}  // namespace fairylab::cli
