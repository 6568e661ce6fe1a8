#pragma once

#include "engine/search/searcher.hpp"
#include "engine/variant/catalogue.hpp"
#include "support/json_fwd.hpp"

/// A game as the page holds it: a `fen` to start from, which may be empty, and `moves` in UCI.
namespace fairylab::lab {

Game game_in(const VariantPtr& variant, const Json& request);

/// How the game has ended, by the rules or by its length; or null.
Json ending_json(const Game& game);

/// The position with its ways to move, and each move from that index on.
Json position_json(const Game& game, std::size_t first_described);

/// The strengths at which the engine plays, the weakest first.
std::vector<std::string> strength_names();
SearchRequest request_at_strength(std::size_t strength, std::uint64_t seed);

/// `white` and `black` of the request are the players' names, `date` is its day, and `resigned` is a side
/// that has.
std::string pgn_of(const Game& game, const Json& request);

/// Each game of a PGN text as the page holds it. Their rules are `variant`, unless their tags name others.
Json games_in_pgn(std::string_view text, const VariantPtr& variant, const Catalogue& shipped);

}  // namespace fairylab::lab
