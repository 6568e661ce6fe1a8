#pragma once

#include "jobs/task.hpp"

namespace fairylab {

/// A survey of a game's endings, which keeps its answer and not its tables. If it is given a log, it also
/// judges the drawn games, and takes a time in proportion to that of the log, or of so many `parts` like it.
jobs::Task endings_task(const jobs::Store& folder, std::function<VariantPtr()> variant, const Path& log = {},
                        std::uint64_t parts = 1);

inline constexpr const char* kEndingsSummary = "Endings: what beats a bare king, solved exactly";

}  // namespace fairylab
