#pragma once

#include "analysis/balance/balance.hpp"
#include "analysis/ladder.hpp"
#include "jobs/task.hpp"

/// A game's depth: what a doubling of the search gains. Where luck decides, it gains little.
namespace fairylab {

/// A match of the engine at the rung's budget against itself at half of that.
jobs::Task depth_task(const jobs::Store& folder, Rung rung, std::uint64_t seed,
                      const std::function<Weights()>& weights);

/// What that task will do, as a line of a plan's summary.
std::string depth_summary(Rung rung);

/// Gives each budget the result of that task, if it is done.
void add_depth(const jobs::Task& task, std::span<Balance> budgets);

}  // namespace fairylab
