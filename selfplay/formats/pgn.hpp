#pragma once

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
};

/// One game in PGN's export form, and a blank line after it. The words are its moves, numbers and comments.
std::string pgn_text(const PgnTags& tags, std::vector<std::string> words);

/// A logged game in PGN, with each searched move's score as a comment.
std::string to_pgn(const LoggedGame& game);

/// A score in pawns, as "+0.25", or a mate in so many plies, as "-M3".
std::string score_text(int score);

}  // namespace fairylab
