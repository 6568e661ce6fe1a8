#pragma once

#include <span>
#include <string_view>

#include "engine/search/searcher.hpp"

/// The arguments of the UCI commands that have any, and the engine's answers, as text.
namespace fairylab::uci {

using Words = std::span<const std::string_view>;

/// `startpos` or `fen ...`, then `moves ...`.
Game parse_position(const VariantPtr& variant, Words words);

struct Go {
    SearchLimits limits;
    std::vector<Move> only_moves;
    std::optional<int> perft;
    bool ponder = false;
    bool infinite = false;
};

/// `overhead` is what each move loses on its way to the clock.
Go parse_go(const Game& game, Words words, Milliseconds overhead);

struct SetOption {
    std::string name;
    std::string value;
};

/// The text after `setoption`. Spaces inside the value are kept, as it may be a path.
SetOption parse_setoption(std::string_view text);

std::string info_lines(const Game& game, const SearchReport& report);
std::string bestmove_line(const Game& game, const SearchReport& report);
std::string perft_lines(const Game& game, int depth);

}  // namespace fairylab::uci
