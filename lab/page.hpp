#pragma once

#include <optional>
#include <string>

#include "engine/shipped.hpp"

namespace fairylab {

/// The files of lab/page/.
std::span<const ShippedFile> lab_files();

namespace lab {

struct PageFile {
    std::string text;
    std::string type;
};

/// The page itself, whose name is empty, or its script or style. Those are joined from the lab's files and
/// the report's.
std::optional<PageFile> served_file(std::string_view name);

}  // namespace lab
}  // namespace fairylab
