#pragma once

#include "engine/book/book.hpp"
#include "stats/estimate.hpp"

namespace fairylab {

/// Moves of a book, followed by its best play.
struct BookLine {
    std::vector<Move> moves;
    const BookMove* judged_by;  ///< the move after which best play begins
    Color mover;                ///< of that move
    int white_score = 0;        ///< in a grown book; a win counts its plies from the line's start
};

/// Each move of the game's position, best first. Refuses a position that the book lacks.
std::vector<BookLine> choices_in(const Book& book, const Game& game);

/// The lines from there that give least away, and part within their first few plies.
std::vector<BookLine> main_lines(const Book& book, const Game& game, std::size_t count);

/// White's score after the move, as "+0.25" or "-M3" in a grown book, and as "54.0%" in a played one.
std::string white_score_text(const BookMove& move, Color mover);

/// Of a played move, for that side.
Estimate score_for(Color side, const MoveRecord& record, Color mover);

/// How it was made, as a phrase.
std::string origin_text(const Book& book);

/// What `book show --json` prints.
Json to_json(const Book& book, const Game& game, std::size_t lines);

inline constexpr std::size_t kUsualMainLines = 8;

}  // namespace fairylab
