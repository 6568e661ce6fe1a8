#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/variant/rules.hpp"

namespace fairylab {

/// What an option's value may be, so that a form can ask for it.
struct ValueSchema {
    enum class Kind : std::uint8_t { Text, Flag, Number, Choice, Pieces, Squares };

    Kind kind = Kind::Text;
    std::vector<std::string> choices{};
    int lowest = 0;
    int highest = 0;
};

/// One option of variants.ini, other than those that define pieces.
struct Option {
    std::string key;
    std::function<void(Rules&, std::string_view)> read;

    /// Gives the value as text, or "" if it is the default. A shorthand for other options has no `write`.
    std::function<std::string(const Rules&)> write = {};

    /// False for names and notes, and for an option that is hashed as part of the piece it is about.
    bool is_hashed = true;

    /// Whether any value but the default makes the game other than plain.
    bool is_general = false;

    ValueSchema schema{};

    /// Gives the value as text even if it is the default. Without it, `write` does.
    std::function<std::string(const Rules&)> spell = {};

    [[nodiscard]] std::string value_in(const Rules& rules) const { return (spell ? spell : write)(rules); }
};

/// A shipped section has this key if Fairy-Stockfish knows the game by another name, or `-` if not at all.
inline constexpr const char* kPeerNameKey = "fairyStockfishName";

/// The options in the order in which they apply, which is after the pieces are defined.
const std::vector<Option>& supported_options();

/// The one with just that key, or null.
const Option* find_option(std::string_view key);

/// Options of Fairy-Stockfish that we know of and do not play.
const std::vector<std::string>& unsupported_options();

/// The name of a piece's mobility option, such as "mobilityRegionWhiteKing".
std::string mobility_option(Color color, const std::string& piece_key);

/// Whether the rules are of the kind of chess: ordinary kings, free leaps and slides, and mate to win.
bool is_plain(const Rules& rules);

}  // namespace fairylab
