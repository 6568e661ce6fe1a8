#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/text_lines.hpp"

namespace fairylab {

/// A game of a PGN file, before any rules are asked.
struct WrittenGame {
    struct Word {
        std::string text;  ///< a move, or the bracket of a variation
        std::uint64_t line;
        bool is_glued = false;  ///< only a comma parts it from the word before, as in e4,e5
    };

    std::map<std::string, std::string> tags;
    std::vector<Word> words;
    std::optional<std::string> result;  ///< what ends the moves, if anything does
    std::optional<Word> fault;          ///< the first thing that is wrong with its form
    std::uint64_t last_line = 0;
    bool ends_the_file = false;
};

/// Cuts a file into games, and drops their comments, annotations and move numbers. A bad game spoils no
/// other.
void split_pgn(TextLines& lines, bool keeps_variations, const std::function<void(WrittenGame&)>& visit,
               std::uint64_t most_games = -1);

}  // namespace fairylab
