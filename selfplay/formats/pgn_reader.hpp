#pragma once

#include <functional>
#include <map>

#include "engine/board/game.hpp"
#include "support/files.hpp"

namespace fairylab {

/// A game whose moves have all been found legal.
struct PgnGame {
    std::map<std::string, std::string> tags;
    Game game;                                  ///< stands after the last move of its main line
    std::optional<double> score;                ///< White's score; empty for an unfinished game
    std::vector<std::vector<Move>> variations;  ///< each is a whole line from the game's start
};

enum class Variations : std::uint8_t { Skip, Read };

/// Returns the rules for a game's Variant tag, which is empty if the game has none. It may refuse the tag.
using VariantOfTag = std::function<VariantPtr(const std::string&)>;

/// Visits each game in turn, in constant memory. A fault is refused with its line, game and move.
void read_pgn(const Path& path, const VariantOfTag& variant_of,
              const std::function<void(const PgnGame&)>& visit, Variations variations = Variations::Skip);

}  // namespace fairylab
