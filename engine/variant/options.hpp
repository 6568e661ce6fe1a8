#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/variant/rules.hpp"

namespace fairylab {

/// One option of variants.ini, other than those that define pieces.
struct Option {
    std::string key;
    std::function<void(Rules&, std::string_view)> read;

    /// The value in `rules`, and "" if it is the default. Absent for a shorthand of other options.
    std::function<std::string(const Rules&)> write = {};

    /// False for names and notes, which are no part of the rules' identity.
    bool changes_play = true;
};

/// In the order in which they apply, after the pieces.
const std::vector<Option>& supported_options();

/// Options of Fairy-Stockfish that we know of and do not play.
const std::vector<std::string>& unsupported_options();

}  // namespace fairylab
