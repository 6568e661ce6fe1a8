#include "engine/diagram/items.hpp"

#include <algorithm>
#include <optional>

#include "support/text.hpp"

namespace fairylab::idiagram {
namespace {

std::optional<Item> as_parameter(int line, std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) return std::nullopt;
    const std::string_view key = trim(text.substr(0, equals));
    // No name is as short as the square before the sign of a promotion in `moveList`.
    if (key.size() < 3 || !std::ranges::all_of(key, is_letter)) return std::nullopt;
    return Item{line, std::string(key), std::string(trim(text.substr(equals + 1)))};
}

/// A word with some of a piece's colons is more likely a slip than prose.
bool is_like_a_piece(std::string_view text) {
    const auto colons = std::ranges::count(text, ':');
    return colons >= kColonsOfAPiece ||
           (colons >= 2 && is_letter(text[0]) && text.find(": ") == std::string::npos &&
            split_words(text.substr(text.find(':'))).size() == 1);
}

/// Whether the word goes on from the item, where it might also begin the name of a piece.
bool continues_item(const Item& item, std::string_view word) {
    if (word.find(':') != std::string::npos) return false;
    if (item.key.empty()) return item.value.ends_with(',') && word.size() > 1 && is_digit(word[1]);
    return item.key == "promoChoice" && std::ranges::none_of(word, is_lower);
}

/// Names and values may have spaces too, so a word's place is known only from the words that follow it.
std::vector<Item> items_by_words(const SourceLine& line) {
    std::vector<Item> items;
    std::string pending;
    std::ptrdiff_t colons = 0;
    const auto settle = [&] {
        if (is_like_a_piece(trim(pending))) {
            items.push_back({line.number, "", std::string(trim(pending))});
        } else if (!items.empty() && !items.back().key.empty()) {
            items.back().value += pending;
        }
        pending.clear();
        colons = 0;
    };
    for (const std::string_view word : split_words(line.text)) {
        if (auto parameter = as_parameter(line.number, word)) {
            settle();
            items.push_back(std::move(*parameter));
        } else if (pending.empty() && !items.empty() && continues_item(items.back(), word)) {
            items.back().value.append(" ").append(word);
        } else {
            pending.append(" ").append(word);
            colons += std::ranges::count(word, ':');
            if (colons >= kColonsOfAPiece) settle();
        }
    }
    settle();
    return items;
}

}  // namespace

std::vector<Item> items_of(const std::vector<SourceLine>& lines) {
    std::vector<Item> items;
    for (const SourceLine& line : lines) {
        if (std::vector<Item> several = items_by_words(line); several.size() > 1) {
            std::ranges::move(several, std::back_inserter(items));
        } else if (auto parameter = as_parameter(line.number, line.text)) {
            items.push_back(std::move(*parameter));
        } else if (!several.empty() && !several.front().key.empty()) {
            items.push_back(std::move(several.front()));
        } else if (is_like_a_piece(line.text)) {
            items.push_back({line.number, "", line.text});
        }
    }
    return items;
}

}  // namespace fairylab::idiagram
