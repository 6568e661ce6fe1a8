#include "support/text.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace fairylab {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\f\v";

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (to_lower(letter) == to_lower(b[j - 1]) ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// The length of the well-formed UTF-8 character that `text` starts with, or 0.
std::size_t character_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
    const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
    if (length == 0) return 1;
    if (length == 1 || length > 4 || length > text.size()) return 0;
    unsigned code = byte(0) & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if (std::countl_one(byte(i)) != 1) return 0;
        code = code << 6 | (byte(i) & 0x3FU);
    }
    const unsigned smallest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= smallest && code <= 0x10FFFF && !surrogate ? length : 0;
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = to_lower(c);
    return lower;
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::string_view trim(std::string_view text) {
    const auto first = text.find_first_not_of(kSpaces);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
        words.push_back(text.substr(0, text.find_first_of(kSpaces)));
    }
    return words;
}

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    auto lines = split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
    // Files joined with `cat` carry a mark in the middle.
    for (auto& line : lines) line = trim(without_byte_order_mark(line));
    return lines;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const std::size_t length = character_length(text);
        if (length == 0) return false;
        text.remove_prefix(length);
    }
    return true;
}

std::string quote(std::string_view text) {
    constexpr std::size_t kLongest = 160;
    std::string shown = "'";
    while (!text.empty() && shown.size() < kLongest) {
        const std::size_t length = character_length(text);
        const auto first = static_cast<unsigned char>(text[0]);
        if (length == 0 || first < 0x20 || first == 0x7F) {
            shown += fmt::format("\\x{:02x}", first);
        } else {
            shown += text.substr(0, length);
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown + (text.empty() ? "'" : "...'");
}

std::string did_you_mean(std::string_view name, std::span<const std::string> known) {
    const std::string* nearest = nullptr;
    std::size_t least = std::max<std::size_t>(2, name.size() / 3) + 1;
    for (const std::string& candidate : known) {
        if (name.size() > candidate.size() + least) continue;
        const bool shortened = name.size() >= 3 && candidate.starts_with(name);
        const std::size_t distance = std::min(edit_distance(name, candidate), shortened ? 2 : least);
        if (distance < least) {
            least = distance;
            nearest = &candidate;
        }
    }
    return nearest != nullptr ? fmt::format("; did you mean {}?", quote(*nearest)) : "";
}

}  // namespace fairylab
