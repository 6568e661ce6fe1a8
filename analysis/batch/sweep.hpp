#pragma once

#include "analysis/batch/job.hpp"
#include "engine/variant/ini.hpp"

namespace fairylab {

/// The values that one option takes in turn, each as a change with the line that asks for it.
using Axis = std::vector<IniEntry>;

/// Every crossing of some axes.
struct Sweep {
    std::string source;  ///< the file that the lines are in
    std::vector<Axis> axes{};

    /// Not a whole number, which a few short axes would overflow.
    [[nodiscard]] double size() const;

    /// The variants that it makes of `parent`, with the last axis turning fastest. Every different fault is
    /// added to `errors`, with its place.
    std::vector<Entrant> expand(const Variant& parent, std::size_t family,
                                std::vector<std::string>& errors) const;
};

}  // namespace fairylab
