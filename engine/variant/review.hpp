#pragma once

#include "engine/variant/catalogue.hpp"

namespace fairylab {

/// The errors in one section, and warnings on what its author may not have meant. Each begins with its
/// file and line.
struct Review {
    std::string name;
    std::vector<std::string> errors;
    std::vector<std::string> warnings;
    std::vector<std::string> notes{};  ///< on what is right, but needs something else to be done
};

/// `number` is an index into Catalogue::sections.
Review review_section(const Catalogue& catalogue, std::size_t number);

}  // namespace fairylab
