#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fairylab {

struct IniEntry {
    std::string key;  ///< empty for a line that is not `key = value`
    std::string value;
    int line = 0;
    std::string as_typed{};  ///< the whole line, if it is from a file
};

/// A `[name:parent]` header and its lines, before they are interpreted.
struct IniSection {
    std::string name;
    std::string parent;
    std::string source;
    int line = 0;
    std::vector<IniEntry> entries;
    std::string fault{};     ///< what is wrong with its header or its size
    std::string as_typed{};  ///< the header's whole line
    std::string stray{};     ///< a warning, if the file has lines before its first section

    /// The entry that sets the option, which is the last with that key in any case; or null.
    [[nodiscard]] const IniEntry* find(std::string_view key) const;

    /// Returns "file:line", for messages.
    [[nodiscard]] std::string place(int at_line) const { return source + ':' + std::to_string(at_line); }
};

inline constexpr std::size_t kLargestIniBytes = 4 << 20;

/// The line up to its comment, which starts at `#`, `;` or `//` that begins the line or follows a space.
std::string_view without_comment(std::string_view line);

/// Refuses a name that a section's header could not hold.
void check_section_name(const std::string& name);

/// A bad line or header is kept, so that it spoils only its own section.
std::vector<IniSection> parse_ini(std::string_view text, const std::string& source);

}  // namespace fairylab
