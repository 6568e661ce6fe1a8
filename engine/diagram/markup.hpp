#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fairylab::idiagram {

inline constexpr int kColonsOfAPiece = 4;

struct SourceLine {
    int number = 0;  ///< in the file, where one line of HTML may hold several of these
    std::string text;
};

/// The lines of the diagram in a text that may be HTML. They are trimmed, and have no tags, entities or
/// control characters. Refuses a page with several diagrams.
std::vector<SourceLine> lines_without_markup(std::string_view text, const std::string& source);

}  // namespace fairylab::idiagram
