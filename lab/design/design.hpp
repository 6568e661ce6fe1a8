#pragma once

#include "engine/board/fen.hpp"
#include "engine/variant/catalogue.hpp"
#include "support/json_fwd.hpp"

namespace fairylab::lab {

/// One section of an ini text that may have any fault, as it has while it is being typed.
class Design {
public:
    /// The number counts the text's sections from 0, and one that is too high means the last.
    Design(const Catalogue& shipped, std::string_view text, std::size_t section);

    [[nodiscard]] const IniSection& section() const { return catalogue_.sections()[number_]; }

    /// Refuses a design with an error, and names its line.
    [[nodiscard]] VariantPtr variant() const;

    /// The rules of the lines that can be read. Refuses only if the header or the parent is at fault.
    [[nodiscard]] Rules rules() const;

    /// All that the page shows of it: its board, pieces, options and problems.
    [[nodiscard]] Json view() const;

private:
    Catalogue catalogue_;
    std::size_t first_;
    std::size_t number_;
};

/// The array, cut or padded to the board if `startFen` is of another size. Refuses one with an unknown piece.
Setup array_of(const Rules& rules);

/// The text of a new file, whose one section is a child of a shipped game.
std::string child_text(const Catalogue& shipped, const std::string& name, const std::string& parent);

/// The same from what a user has pasted: ini sections, which stay as they are, or an Interactive Diagram.
std::string text_from_paste(const std::string& name, std::string_view pasted);

/// The form of options, by topic.
Json option_form();

/// The rules, pieces and squares in which two games differ.
Json differences_json(const Variant& one, const Variant& other);

}  // namespace fairylab::lab
