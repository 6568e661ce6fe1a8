#pragma once

#include "engine/book/book.hpp"
#include "engine/eval/weights.hpp"
#include "support/files.hpp"
#include "support/json_fwd.hpp"

/// What a report's scripts draw. They know no rules, so every position and move is spelt out here.
namespace fairylab {

inline constexpr std::size_t kExploredPositions = 600;

/// The pieces and the hands, which are the first field of a FEN.
std::string placement_in(std::string_view fen);

/// A move's number and name, the squares that it touches, and the board after it. Leaves the game there.
Json play_and_describe(Game& game, Move move);

/// The board, each piece's moves, and the rules in sentences.
Json rules_exhibit(const Variant& variant);
Json rules_exhibit(const Rules& rules);

/// For each piece, what the weights add on each square where White can have it, from a1 along the ranks.
Json squares_exhibit(const Weights& weights);

/// The positions that good play is likeliest to reach, the array first.
Json explorer_exhibit(const Book& book, std::size_t most_positions);

/// The longest wins of a survey of endings, in the same form as games.
Json longest_wins_exhibit(const Json& survey, const VariantPtr& variant);

/// The first two games with each result, of a log's first hundred.
Json games_exhibit(const Path& log, const Variant& variant);

}  // namespace fairylab
