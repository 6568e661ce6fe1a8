#pragma once

#include "engine/edit/ini_text.hpp"
#include "engine/variant/catalogue.hpp"
#include "support/json_fwd.hpp"

namespace fairylab::lab {

/// Writes into the text what was done on the page. The edit's `kind` is one of these, with its other fields:
///   option  key, value: an empty value takes the line away
///   place   as for `placed`
///   size    files or ranks, or both
///   add     name, betza
///   moves   letter, betza
///   name    letter, name
///   remove  letter
void apply_edit(const Catalogue& shipped, IniText& text, const Json& edit);

/// The text of a file for a repair of `improve`. It is the original's own text with the repair's lines, so
/// that comments and ancestry stay, unless that would be another game.
std::string repaired_text(const Catalogue& shipped, const std::optional<std::string>& original,
                          const Json& repair);

}  // namespace fairylab::lab
