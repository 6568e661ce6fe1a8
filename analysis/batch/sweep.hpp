#pragma once

#include "analysis/batch/job.hpp"
#include "engine/variant/ini.hpp"

namespace fairylab {

/// The values that one option takes in turn, each as a change with the line that asks for it.
using Axis = std::vector<IniEntry>;

/// Each different fault once, with the first variant that has it.
struct SweepFaults {
    std::map<std::string, std::string> errors;  ///< each starts with its place
    std::map<std::string, std::string> doubts;
};

/// Every crossing of some axes.
struct Sweep {
    std::string source;  ///< the file that the lines are in
    std::vector<Axis> axes{};

    /// Not a whole number, which a few short axes would overflow.
    [[nodiscard]] double size() const;

    /// The variants that it makes of `parent`, with the last axis turning fastest.
    std::vector<Entrant> expand(const Variant& parent, std::size_t family, SweepFaults& faults) const;
};

}  // namespace fairylab
