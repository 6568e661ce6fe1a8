#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/variant/step.hpp"

// From moves back to Betza notation.
namespace fairylab {

/// Spells steps that neither bend nor wrap, a term for each kind, as in `fmW` and `fcF`. It uses no `K` or
/// `Q`, as programs differ on what their directions mean.
std::vector<std::string> plain_terms(const Movement& movement);

/// A text's moves, parted into those that `plain_terms` can spell again and the rest.
struct SortedBetza {
    Movement plain;
    std::vector<std::string> others;  ///< just as they were written
};

SortedBetza sort_out_betza(std::string_view text);

/// The moves as an inventor would write them, with `K` and `Q`.
std::string betza_text(const SortedBetza& sorted);

}  // namespace fairylab
