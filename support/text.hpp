#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/error.hpp"

namespace fairylab {

// These are ASCII-only on purpose: no file may read differently under another locale.
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool is_letter(char c) {
    return is_lower(c) || is_upper(c);
}
constexpr char to_lower(char c) {
    return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr char to_upper(char c) {
    return is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
}

std::string to_lower(std::string_view text);
bool same_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

/// The text with `by` in place of each `part`, which must not be empty.
std::string replaced(std::string_view text, std::string_view part, std::string_view by);

/// The lines of a file saved with any system's line ends, just as they are.
std::vector<std::string_view> untrimmed_lines(std::string_view text);

/// The same, trimmed, without a byte-order mark.
std::vector<std::string_view> split_lines(std::string_view text);

template <class Texts>
std::string join(const Texts& texts, std::string_view separator) {
    std::string joined;
    bool first = true;
    for (const auto& text : texts) {
        if (!first) joined += separator;
        joined += text;
        first = false;
    }
    return joined;
}

/// A number with so many decimals. What rounds to zero has no minus.
std::string decimal_text(double number, int decimals);

/// "1 game", or "2 games".
std::string count_text(std::uint64_t count, std::string_view noun);

bool is_utf8(std::string_view text);

/// The character with that number, if Unicode has one.
std::optional<std::string> utf8_of(std::uint32_t code);

/// U+FFFD, which stands in a file's text for bytes that were not UTF-8.
inline constexpr std::string_view kUnreadable = "\xEF\xBF\xBD";

/// Refuses text that was saved in an encoding which nothing in the file names.
void require_readable(std::string_view text);

/// Undoes what web pages and word processors do to spaces: it makes odd ones plain, and drops invisible ones.
std::string with_plain_spaces(std::string_view text);

/// The same, and for quotes, dashes and the like too. That suits notation, but would spoil names.
std::string with_plain_typing(std::string_view text);

/// The user's text as it appears in a message: in quotes, shortened, with control characters escaped.
std::string quote(std::string_view text);

/// Returns "; did you mean 'x'?" if one of the `known` names is close to `name`, and otherwise "".
std::string did_you_mean(std::string_view name, std::span<const std::string> known);

template <class Number>
std::optional<Number> to_number(std::string_view text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return number;
}

template <class Number>
Number parse_number(std::string_view text, Number lowest, Number highest) {
    const auto number = to_number<Number>(trim(text));
    if (!number || !(*number >= lowest && *number <= highest)) {
        refuse("expected a {} from {} to {}, not {}", std::is_integral_v<Number> ? "whole number" : "number",
               lowest, highest, quote(text));
    }
    return *number;
}

}  // namespace fairylab
