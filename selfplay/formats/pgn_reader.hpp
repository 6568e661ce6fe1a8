#pragma once

#include <functional>
#include <map>

#include "engine/board/game.hpp"
#include "selfplay/formats/skips.hpp"

namespace fairylab {

using PgnTagMap = std::map<std::string, std::string>;

/// Our tag for the rules of a game that is not shipped: the lines of its definition, joined by
/// kDefinitionBreak.
inline constexpr const char* kDefinitionTag = "VariantDefinition";
inline constexpr std::string_view kDefinitionBreak = " ; ";

/// A game whose moves have all been found legal.
struct PgnGame {
    PgnTagMap tags;
    Game game;                                  ///< stands after the last move of its main line
    std::optional<double> score;                ///< White's score; empty for an unfinished game
    std::vector<std::vector<Move>> variations;  ///< each is a whole line from the game's start

    /// As PGN writes it, with `*` for an unfinished game.
    [[nodiscard]] std::string_view result() const {
        return score ? name_of(static_cast<Result>(static_cast<int>(2 * *score))) : "*";
    }
    /// The player's name, or else the side's.
    [[nodiscard]] std::string player(Color color) const;
};

enum class Variations : std::uint8_t { Skip, Read };

/// Returns the rules for a game's Variant tag, which is empty if the game has none. It may refuse the tag.
using VariantOfTag = std::function<VariantPtr(const std::string&)>;

/// Visits each game in turn, in constant memory. A fault is refused with its line, game and move.
void read_pgn(const Path& path, const VariantOfTag& variant_of,
              const std::function<void(const PgnGame&)>& visit, Variations variations = Variations::Skip);

/// The same, but faults go to `skips`, which the caller finishes. A game whose tags `rules_of` refuses is
/// skipped as one of other rules.
void read_pgn(const Path& path, const std::function<VariantPtr(const PgnTagMap&)>& rules_of,
              const std::function<void(const PgnGame&)>& visit, Variations variations, Skips& skips);

/// A tag's value, or "" if there is none.
std::string tag_value(const PgnTagMap& tags, const std::string& name);

}  // namespace fairylab
