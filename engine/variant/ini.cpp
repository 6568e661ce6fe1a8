#include "engine/variant/ini.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kMostSections = 10'000;
constexpr std::size_t kMostEntries = 1000;
constexpr std::size_t kLongestName = 200;

bool is_name(std::string_view name) {
    const auto control = [](char c) { return static_cast<unsigned char>(c) < ' '; };
    return !name.empty() && name.size() <= kLongestName && is_utf8(name) &&
           name.find(kUnreadable) == std::string_view::npos && std::ranges::none_of(name, control);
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

IniEntry read_entry(std::string_view line) {
    const auto equals = line.find('=');
    if (equals == std::string_view::npos || equals == 0) return {"", std::string(line)};
    const std::string key(trim(line.substr(0, equals)));
    const std::string_view typed = trim(line.substr(equals + 1));
    const std::string value =
        same_ignoring_case(key, "pieceNames") ? std::string(typed) : with_plain_typing(typed);
    const bool is_quoted =
        value.size() > 2 && (value[0] == '"' || value[0] == '\'') && value.back() == value[0];
    return {key, is_quoted ? value.substr(1, value.size() - 2) : value};
}

}  // namespace

const IniEntry* IniSection::find(std::string_view key) const {
    const auto last = std::find_if(entries.rbegin(), entries.rend(),
                                   [&](const IniEntry& entry) { return same_ignoring_case(entry.key, key); });
    return last == entries.rend() ? nullptr : &*last;
}

std::string_view without_comment(std::string_view line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool after_space = i == 0 || line[i - 1] == ' ' || line[i - 1] == '\t';
        if (after_space && (line[i] == '#' || line[i] == ';' || line.substr(i).starts_with("//")))
            return trim(line.substr(0, i));
    }
    return line;
}

void check_section_name(const std::string& name) {
    const auto header = parse_ini(fmt::format("[{}]", name), "the name");
    if (header.size() != 1 || header.front().name != name || !header.front().fault.empty())
        refuse("{} cannot be a section's name; leave out ':', '#', ';' and line breaks", quote(name));
}

std::vector<IniSection> parse_ini(std::string_view text, const std::string& source) {
    if (text.size() > kLargestIniBytes)
        refuse("{}: larger than the limit of {} MB", source, kLargestIniBytes >> 20);
    std::vector<IniSection> sections;
    int number = 0;
    std::string stray;
    for (const std::string_view typed : untrimmed_lines(text)) {
        ++number;
        const std::string plain = with_plain_spaces(typed);
        const std::string_view line = without_comment(trim(plain));
        if (line.empty()) continue;
        if (line.starts_with('[')) {
            if (sections.size() == kMostSections)
                refuse("{}:{}: more than the limit of {} sections", source, number, kMostSections);
            IniSection& section = sections.emplace_back();
            section.source = source;
            section.line = number;
            section.as_typed = typed;
            section.stray = stray;
            read_header(line, section);
        } else if (sections.empty()) {
            if (stray.empty())
                stray = fmt::format("{}:{}: {} comes before any [section], and is skipped", source, number,
                                    quote(line));
        } else if (sections.back().entries.size() == kMostEntries) {
            sections.back().fault =
                fmt::format("the section has more than the limit of {} lines", kMostEntries);
        } else {
            IniEntry& entry = sections.back().entries.emplace_back(read_entry(line));
            entry.line = number;
            entry.as_typed = typed;
        }
    }
    return sections;
}

}  // namespace fairylab
