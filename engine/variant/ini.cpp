#include "engine/variant/ini.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace fairylab {
namespace {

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

void read_header(std::string_view line, IniSection& section) {
    if (!line.ends_with(']')) refuse("the section header {} does not end in ']'", quote(line));
    const auto names = split(line.substr(1, line.size() - 2), ':');
    const auto is_name = [](std::string_view name) {
        const auto control = [](char c) { return static_cast<unsigned char>(c) < ' '; };
        return !trim(name).empty() && is_utf8(name) && std::ranges::none_of(trim(name), control);
    };
    if (names.size() > 2 || !std::ranges::all_of(names, is_name)) {
        refuse("expected [name] or [name:parent] in UTF-8, not {}", quote(line));
    }
    section.name = trim(names[0]);
    if (names.size() == 2) section.parent = trim(names[1]);
}

}  // namespace

std::vector<IniSection> parse_ini(std::string_view text, const std::string& source) {
    std::vector<IniSection> sections;
    int number = 0;
    const std::string plain = with_plain_spaces(std::string(text));
    for (std::string_view line : split_lines(plain)) {
        ++number;
        line = without_comment(line);
        if (line.empty()) continue;
        if (line.starts_with('[')) {
            IniSection& section = sections.emplace_back();
            section.source = source;
            section.line = number;
            at_place(section.place(number), [&] { read_header(line, section); });
        } else if (sections.empty()) {
            refuse("{}:{}: {} comes before any [section]", source, number, quote(line));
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
