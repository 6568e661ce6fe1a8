#pragma once

#include <string>
#include <string_view>

// Betza text cut into its moves, for those who rewrite it. Nothing is checked here.
namespace fairylab::betza {

/// One group of moves, such as `fmW2`, in three parts.
struct MoveText {
    [[nodiscard]] std::string text() const { return modifiers + atom + range; }
    [[nodiscard]] bool has(char letter) const { return modifiers.find(letter) != std::string::npos; }
    [[nodiscard]] bool has_any(std::string_view some) const {
        return modifiers.find_first_of(some) != std::string::npos;
    }
    [[nodiscard]] bool has_one_leg() const { return !has('a') && !atom.starts_with('['); }
    [[nodiscard]] bool is_one_of(std::string_view atoms) const {
        return atom.size() == 1 && atoms.find(atom) != std::string_view::npos;
    }

    std::string modifiers;
    std::string atom;     ///< or all from `[` to `]`
    std::string range{};  ///< digits, or the atom again
};

/// Cuts a move off the front of the text. What is malformed in it is left for `parse_betza` to refuse.
MoveText take_move(std::string_view& text);

}  // namespace fairylab::betza
