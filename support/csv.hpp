#pragma once

#include <string>
#include <string_view>

namespace fairylab {

/// Quotes a CSV cell so that a spreadsheet takes it as text, and never as a formula or as several cells.
inline std::string csv_text(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace fairylab
