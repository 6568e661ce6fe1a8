#pragma once

#include <vector>

#include "stats/estimate.hpp"

namespace fairylab {

/// A figure as it is shown. Either part may be a few words, or empty.
struct ShownFigure {
    std::string value;
    std::string range{};  ///< such as "(3.1 to 3.4)"
};

struct ValueRow {
    char letter;
    std::string name;
    std::vector<ShownFigure> cells;
};

/// The values to quote, as the screen and the report both show them.
struct ValueTable {
    std::vector<std::string> columns;
    std::vector<ValueRow> rows;  ///< empty if no piece has a value
    std::string caption;         ///< the scale, the evidence, and why anything is unknown
};

/// Takes the JSON of `values`. One that release 0.1 stored has no points, and is given in its finest unit.
ValueTable value_table(const Json& values);

}  // namespace fairylab
