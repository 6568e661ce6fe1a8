#pragma once

#include <span>
#include <string_view>

namespace fairylab {

/// An option in a player's words. It also stands for the options that add `White` or `Black` to its key.
struct OptionHelp {
    std::string_view key;
    std::string_view words;
};

struct OptionTopic {
    std::string_view title;
    std::span<const OptionHelp> options;
};

/// Every rule but the size of the board, the pieces, and where each may go. The likeliest to change come
/// first.
std::span<const OptionTopic> option_topics();

}  // namespace fairylab
