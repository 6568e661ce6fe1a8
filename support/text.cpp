#include "support/text.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>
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

/// Takes one character off the text. Its code is negative if the bytes were not UTF-8.
std::pair<UChar32, std::string_view> take_character(std::string_view& text) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const auto most = static_cast<std::int32_t>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
    std::int32_t length = 0;
    UChar32 code = 0;
    U8_NEXT(bytes, length, most, code);
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(length);
    return {code, taken};
}

std::optional<std::string_view> plain_space_for(UChar32 code) {
    if (u_isUWhiteSpace(code) != 0) return " ";
    if (u_charType(code) == U_FORMAT_CHAR || u_hasBinaryProperty(code, UCHAR_VARIATION_SELECTOR) != 0)
        return "";
    return std::nullopt;
}

std::optional<std::string_view> plain_typing_for(UChar32 code) {
    if (u_hasBinaryProperty(code, UCHAR_DASH) != 0) return "-";
    if (u_hasBinaryProperty(code, UCHAR_QUOTATION_MARK) != 0)
        return code == U'‘' || code == U'’' ? "'" : "\"";
    if (code == U'…') return "...";
    if (code == U'×') return "x";
    if (code == U'½') return "1/2";
    return plain_space_for(code);
}

std::string respelt(std::string_view text, std::optional<std::string_view> (*plain_for)(UChar32)) {
    const auto is_ascii = [](char c) { return U8_IS_SINGLE(c); };
    if (std::ranges::all_of(text, is_ascii)) return std::string(text);
    std::string plain;
    while (!text.empty()) {
        const auto [code, bytes] = take_character(text);
        plain += code < 0x80 ? bytes : plain_for(code).value_or(bytes);
    }
    return plain;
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

std::vector<std::string_view> untrimmed_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::string_view part : split(text, '\n')) {
        while (part.ends_with('\r')) part.remove_suffix(1);
        std::ranges::copy(split(part, '\r'), std::back_inserter(lines));
    }
    return lines;
}

std::vector<std::string_view> split_lines(std::string_view text) {
    auto lines = untrimmed_lines(text);
    // Files joined with `cat` carry a mark in the middle.
    for (auto& line : lines) line = trim(without_byte_order_mark(line));
    return lines;
}

std::string replaced(std::string_view text, std::string_view part, std::string_view by) {
    std::string result;
    for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part)) {
        result.append(text.substr(0, at)).append(by);
        text.remove_prefix(at + part.size());
    }
    return result.append(text);
}

std::string decimal_text(double number, int decimals) {
    const std::string text = fmt::format("{:.{}f}", number, decimals);
    return text.starts_with('-') && text.find_first_not_of("-0.") == std::string::npos ? text.substr(1)
                                                                                       : text;
}

std::string count_text(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (take_character(text).first < 0) return false;
    }
    return true;
}

std::optional<std::string> utf8_of(std::uint32_t code) {
    if (code > UCHAR_MAX_VALUE || U_IS_SURROGATE(code)) return std::nullopt;
    std::string bytes;
    icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(bytes);
    return bytes;
}

void require_readable(std::string_view text) {
    if (!is_utf8(text) || text.find(kUnreadable) != std::string_view::npos)
        refuse("{} is not UTF-8; save the file in that encoding", quote(text));
}

std::string with_plain_spaces(std::string_view text) {
    return respelt(text, plain_space_for);
}

std::string with_plain_typing(std::string_view text) {
    return respelt(text, plain_typing_for);
}

std::string quote(std::string_view text) {
    constexpr std::size_t kLongest = 160;
    std::string shown = "'";
    while (!text.empty() && shown.size() < kLongest) {
        const auto [code, bytes] = take_character(text);
        if (code >= 0x20 && code != 0x7F) {
            shown += bytes;
        } else {
            for (const char byte : bytes) shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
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
