#include "engine/variant/ini.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kMostSections = 10'000;
constexpr std::size_t kMostEntries = 1000;
constexpr std::size_t kLongestName = 200;

/// A comment starts at `#` or `;` that begins the line or follows a space.
std::string_view without_comment(std::string_view line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool after_space = i == 0 || line[i - 1] == ' ' || line[i - 1] == '\t';
        if (after_space && (line[i] == '#' || line[i] == ';')) return trim(line.substr(0, i));
    }
    return line;
}

/// Text pasted from a web page has no-break spaces, which look like any other.
std::string with_plain_spaces(std::string text) {
    constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
    for (auto at = text.find(kNoBreakSpace); at != std::string::npos; at = text.find(kNoBreakSpace, at))
        text[at] = text[at + 1] = ' ';
    return text;
}

bool is_name(std::string_view name) {
    const auto control = [](char c) { return static_cast<unsigned char>(c) < ' '; };
    return !name.empty() && name.size() <= kLongestName && is_utf8(name) &&
           std::ranges::none_of(name, control);
}

void read_header(std::string_view line, IniSection& section) {
    const std::string_view inside = line.substr(1, line.size() - 1 - line.ends_with(']'));
    const auto colon = std::min(inside.find(':'), inside.size());
    const std::string_view name = trim(inside.substr(0, colon));
    const std::string_view parent = trim(inside.substr(std::min(colon + 1, inside.size())));
    const bool has_sound_parent =
        colon == inside.size() || (is_name(parent) && parent.find(':') == std::string_view::npos);
    section.name = is_name(name) ? std::string(name) : fmt::format("(line {})", section.line);
    if (!line.ends_with(']')) {
        section.fault = fmt::format("the section header {} does not end in ']'", quote(line));
    } else if (!is_name(name) || !has_sound_parent) {
        section.fault =
            fmt::format("expected [name] or [name:parent], each in UTF-8 and of at most {} bytes, not {}",
                        kLongestName, quote(line));
    } else {
        section.parent = parent;
    }
}

}  // namespace

std::vector<IniSection> parse_ini(std::string_view text, const std::string& source) {
    if (text.size() > kLargestIniBytes)
        refuse("{}: larger than the limit of {} MB", source, kLargestIniBytes >> 20);
    std::vector<IniSection> sections;
    int number = 0;
    const std::string plain = with_plain_spaces(std::string(text));
    for (std::string_view line : split_lines(plain)) {
        ++number;
        line = without_comment(line);
        if (line.empty()) continue;
        if (line.starts_with('[')) {
            if (sections.size() == kMostSections)
                refuse("{}:{}: more than the limit of {} sections", source, number, kMostSections);
            IniSection& section = sections.emplace_back();
            section.source = source;
            section.line = number;
            read_header(line, section);
        } else if (sections.empty()) {
            refuse("{}:{}: {} comes before any [section]", source, number, quote(line));
        } else if (sections.back().entries.size() == kMostEntries) {
            sections.back().fault =
                fmt::format("the section has more than the limit of {} lines", kMostEntries);
        } else if (const auto equals = line.find('='); equals == std::string_view::npos || equals == 0) {
            sections.back().entries.push_back({"", std::string(line), number});
        } else {
            sections.back().entries.push_back({std::string(trim(line.substr(0, equals))),
                                               std::string(trim(line.substr(equals + 1))), number});
        }
    }
    return sections;
}

}  // namespace fairylab
