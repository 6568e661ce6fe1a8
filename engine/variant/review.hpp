#pragma once

#include "engine/variant/catalogue.hpp"

namespace fairylab {

/// What is wrong with one section, and what may not be as its author meant. Each remark begins with its
/// place.
struct Review {
    std::string name;
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
};

/// `number` counts among Catalogue::sections.
Review review_section(const Catalogue& catalogue, std::size_t number);

}  // namespace fairylab
