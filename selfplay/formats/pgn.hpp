#pragma once

#include <map>
#include <string>

#include "selfplay/logs/log_reader.hpp"

namespace fairylab {

struct PgnTags {
    std::string event;
    std::string round = "?";
    std::string white = "?";
    std::string black = "?";
    std::string_view result = "*";
    std::string_view termination{};
    const Game& start;
    std::string_view definition{};  ///< from `definition_for_pgn`
    std::map<std::string, std::string>
        kept{};  ///< those of a game that was read, which win but for its rules
};

/// One game in PGN's export form, and a blank line after it. The words are its moves, numbers and comments.
std::string pgn_text(const PgnTags& tags, std::vector<std::string> words);

/// The same for moves with no comments.
std::string bare_pgn_text(const PgnTags& tags, std::span<const Move> moves);

/// A logged game in PGN, with each searched move's score as a comment.
std::string to_pgn(const LoggedGame& game);

/// The same, for many games of one variant.
std::string to_pgn(const LoggedGame& game, std::string_view definition);

/// What a reader needs beside the variant's name, as a tag's value. It is empty for a shipped game.
std::string definition_for_pgn(const Variant& variant);

/// A score in pawns, as "+0.25", or a mate in so many plies, as "-M3".
std::string score_text(int score);

}  // namespace fairylab
