#pragma once

#include "analysis/values/plan.hpp"
#include "jobs/plan.hpp"

/// The job of the `invent` command.
namespace fairylab {

struct InventionPlan {
    VariantPtr variant;
    std::string worth;  ///< as `parse_wanted_worth` reads it
    ValuesEffort effort;
    std::vector<Rung> ladder;  ///< of the last round; each earlier one has half of its games
    Path folder;
    std::uint64_t seed = kDefaultSeed;
    bool allow_other_engine = false;
};

/// Each round values several new pieces together, and the next keeps those that came near the mark.
jobs::Plan plan_of(const InventionPlan& invention);
InventionPlan invention_in(const Json& record, const jobs::Store& store);

/// Gives the answer, and leaves it in the folder too. Its `definition` is of the game with the new pieces.
Json run_invention(const InventionPlan& plan, Monitor& monitor);

/// What the answer is, in a sentence.
std::string invention_heading(const Json& answer);

}  // namespace fairylab
