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

    /// False for names and notes, and for what the hash takes in with the piece that it is about.
    bool is_hashed = true;

    /// Away from its default, it needs the general board.
    bool is_general = false;
};

/// In the order in which they apply, after the pieces.
const std::vector<Option>& supported_options();

/// Options of Fairy-Stockfish that we know of and do not play.
const std::vector<std::string>& unsupported_options();

/// Such as "mobilityRegionWhiteKing".
std::string mobility_option(Color color, const std::string& piece_key);

/// Whether the fast board can play these rules: a usual king a side, free leaps and slides, and mate to win.
bool is_plain(const Rules& rules);

}  // namespace fairylab
