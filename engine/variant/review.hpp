#pragma once

#include <functional>

#include "engine/variant/catalogue.hpp"
#include "support/error.hpp"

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

/// The section's rules without its bad lines, which may still be unplayable. There are none if its header or
/// its parent is at fault.
std::optional<Rules> read_leniently(const Catalogue& catalogue, std::size_t number,
                                    const std::function<void(const InputError&)>& on_error = {});

}  // namespace fairylab
