#pragma once

#include <span>
#include <string_view>

#include "engine/search/searcher.hpp"

/// Parses the arguments of UCI commands, and formats the engine's answers.
namespace fairylab::uci {

using Words = std::span<const std::string_view>;

/// Reads `startpos` or `fen ...`, followed by `moves ...`.
Game parse_position(const VariantPtr& variant, Words words);

struct Go {
    SearchLimits limits;
    std::vector<Move> only_moves;
    std::optional<int> perft;
    bool ponder = false;
    bool infinite = false;
    std::vector<std::string> remarks{};  ///< on the words that were skipped
};

/// `overhead` is UCI's Move Overhead, which is taken off the clock.
Go parse_go(const Game& game, Words words, Milliseconds overhead);

struct SetOption {
    std::string name;
    std::string value;
};

/// Reads the text after `setoption`. Spaces inside the value are kept, as it may be a path.
SetOption parse_setoption(std::string_view text);

std::string info_lines(const Game& game, const SearchReport& report);
std::string bestmove_line(const Game& game, const SearchReport& report);
std::string perft_lines(const Game& game, int depth);
std::string perft_lines(const Game& game, int depth, const SearchSignals& signals);

}  // namespace fairylab::uci
