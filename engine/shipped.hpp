#pragma once

#include <span>
#include <string_view>

namespace fairylab {

struct ShippedFile {
    std::string_view path;  ///< relative to data/
    std::string_view text;
};

/// The files of data/ that are compiled in, so that the program runs from anywhere.
std::span<const ShippedFile> shipped_files();

}  // namespace fairylab
