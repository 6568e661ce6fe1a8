#pragma once

#include "engine/book/book.hpp"
#include "stats/estimate.hpp"

namespace fairylab {

/// Moves of a book, followed by its best play.
struct BookLine {
    std::vector<Move> moves;
    const BookMove* judged_by;  ///< the move after which best play begins
    Color mover;                ///< the side that plays that move
    int white_score = 0;        ///< in a grown book; a win counts its plies from the line's start
};

/// A line for each book move in the game's position, best first. Refuses a position that the book lacks.
std::vector<BookLine> choices_in(const Book& book, const Game& game);

/// The best lines from the game's position that differ within their first few plies.
std::vector<BookLine> main_lines(const Book& book, const Game& game, std::size_t count);

/// White's score after the move, as "+0.25" or "-M3" in a grown book, and as "54.0%" in a played one.
std::string white_score_text(const BookMove& move, Color mover);

/// The score, for `side`, of the games in which `mover` played a move.
Estimate score_for(Color side, const MoveRecord& record, Color mover);

/// Says how the book was made, as in "from 500 games".
std::string origin_text(const Book& book);

/// What `book show --json` prints.
Json to_json(const Book& book, const Game& game, std::size_t lines);

inline constexpr std::size_t kUsualMainLines = 8;

}  // namespace fairylab
