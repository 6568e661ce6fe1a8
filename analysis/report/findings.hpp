#pragma once

#include "analysis/report/prose.hpp"

namespace fairylab {

struct Paragraph {
    std::string heading;
    std::vector<Statement> statements;
};

/// What results in the form of results.json say, in plain words. Any of their lists may be absent.
std::vector<Paragraph> findings_in(const Json& results);

}  // namespace fairylab
