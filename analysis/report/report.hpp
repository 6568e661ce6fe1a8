#pragma once

#include <vector>

#include "support/json_fwd.hpp"
#include "support/monitor.hpp"

namespace fairylab {

struct Report {
    std::string html;                  ///< one page, which needs no other file
    std::vector<std::string> missing;  ///< what it would show if the folder had it, and why it has not
};

/// From what any command's folder holds, finished or not. It plays nothing, and the same results
/// give the same page.
Report make_report(const Path& folder, Monitor& monitor);

/// The plan.json that a saved report holds, from which its figures can be made again.
Json plan_in_report(const Path& file);

}  // namespace fairylab
