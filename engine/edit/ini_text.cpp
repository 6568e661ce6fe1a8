#include "engine/edit/ini_text.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace fairylab {

IniText::IniText(std::string_view text, std::size_t section) : number_(section) {
    for (const std::string_view line : untrimmed_lines(text)) lines_.emplace_back(line);
    if (!lines_.empty() && lines_.back().empty()) lines_.pop_back();
    read_again();
}

std::string IniText::text() const {
    return join(lines_, "\n") + '\n';
}

void IniText::read_again() {
    std::vector<IniSection> sections = parse_ini(text(), "the text");
    if (sections.empty()) refuse("the text has no [section], so it defines no game");
    number_ = std::min(number_, sections.size() - 1);
    section_ = std::move(sections[number_]);
}

void IniText::set(const std::string& key, std::string_view value) {
    if (value.find_first_of("\r\n") != std::string_view::npos)
        refuse("{}: the value must be on one line", key);
    if (const IniEntry* entry = find(key)) {
        std::string& line = lines_[entry->line - 1];
        const std::string_view whole = without_comment(trim(line));
        const std::size_t end = static_cast<std::size_t>(whole.data() - line.data()) + whole.size();
        const std::size_t first = std::min(line.find_first_not_of(" \t", line.find('=') + 1), end);
        line.replace(first, end - first, value);
    } else {
        const int last = section_.entries.empty() ? section_.line : section_.entries.back().line;
        lines_.insert(lines_.begin() + last, fmt::format("{} = {}", key, value));
    }
    read_again();
}

void IniText::set(const std::vector<IniEntry>& entries) {
    for (const IniEntry& entry : entries) set(entry.key, entry.value);
}

void IniText::remove(std::string_view key) {
    for (const IniEntry* entry = find(key); entry != nullptr; entry = find(key)) {
        const auto line = lines_.begin() + entry->line - 1;
        const std::string_view whole = trim(*line);
        *line = std::string(trim(whole.substr(without_comment(whole).size())));
        if (line->empty()) lines_.erase(line);
        read_again();
    }
}

void IniText::drop_later_sections() {
    const std::vector<IniSection> sections = parse_ini(text(), "the text");
    if (number_ + 1 < sections.size()) lines_.resize(sections[number_ + 1].line - 1);
}

void IniText::rename(const std::string& name) {
    check_section_name(name);
    std::string& line = lines_[section_.line - 1];
    const std::size_t first = line.find('[') + 1;
    line.replace(first, line.find_first_of(":]", first) - first, name);
    read_again();
}

}  // namespace fairylab
