#pragma once

#include "analysis/values/plan.hpp"

namespace fairylab {

/// Calibrates the engine in rounds of imbalance games, freezes its weights and the design, and answers
/// from fresh games. Only the games that the folder lacks are played, and the answer is left there too.
Valuation run_values(const ValuesPlan& plan, Monitor& monitor);

}  // namespace fairylab
