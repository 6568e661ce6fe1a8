#include "analysis/book/lines.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"
#include "engine/board/notation.hpp"
#include "selfplay/formats/pgn.hpp"
#include "support/text.hpp"

namespace fairylab::cli {
namespace {

constexpr std::size_t kPliesShown = 14;

std::string shortened_line(const Game& game, std::span<const Move> moves) {
    return line_text(game, moves.first(std::min(moves.size(), kPliesShown))) +
           (moves.size() > kPliesShown ? " ..." : "");
}

std::string record_text(Color side, const MoveRecord& record, Color mover) {
    return finding_text({score_for(side, record, mover)}, {.decimals = 1, .percent = true});
}

Row choice_row(const Game& game, const BookLine& line) {
    const BookMove& move = *line.judged_by;
    Row row{line_text(game, std::span(line.moves).first(1))};
    if (const auto& record = move.record) {
        row.push_back(fmt::format("{:5}", record->games()));
        row.push_back(fmt::format("+{} ={} -{}", record->wins, record->draws, record->losses));
        row.push_back(record_text(line.mover, *record, line.mover));
    } else {
        row.push_back(white_score_text(move, line.mover));
    }
    row.push_back(shortened_line(played(game, std::array{move.move}), std::span(line.moves).subspan(1)));
    return row;
}

}  // namespace

std::string main_line_text(const Book& book) {
    const Game game(book.variant());
    const std::vector<BookLine> lines = main_lines(book, game, 1);
    return lines.empty() ? "" : fmt::format("Main line: {}\n", shortened_line(game, lines.front().moves));
}

std::string main_lines_text(const Book& book, const Game& game, std::size_t count) {
    std::vector<Row> rows;
    for (const BookLine& line : main_lines(book, game, count)) {
        const auto& record = line.judged_by->record;
        rows.push_back(
            {record ? record_text(Color::White, *record, line.mover) : score_text(line.white_score),
             shortened_line(game, line.moves)});
    }
    return fmt::format("Main lines, with White's score{}\n\n{}",
                       book.is_grown() ? "" : " in the games that reached their first few moves",
                       table_text(rows));
}

std::string book_heading(const Book& book) {
    return fmt::format("Opening book of {}: {} and {}, {}\n", book.variant()->name(),
                       count_text(book.size(), "position"), count_text(book.move_count(), "move"),
                       origin_text(book));
}

std::string book_text(const Book& book, const Game& game, std::size_t lines) {
    const std::string mover = name_of(game.side_to_move());
    std::vector<Row> rows{book.is_grown() ? Row{"Move", "Score", "Then"}
                                          : Row{"Move", "Games", "For " + mover, mover + "'s score", "Then"}};
    for (const BookLine& line : choices_in(book, game)) rows.push_back(choice_row(game, line));
    const std::string place =
        game.moves().empty() ? "in " + game.fen() : "after " + line_text(rewound(game), game.moves());
    return blocks_text({book_heading(book), main_lines_text(book, game, lines),
                        fmt::format("{}'s choices {}, {}\n\n{}", mover,
                                    game.fen() == Game(game.variant()).fen() ? "at the start" : place,
                                    book.is_grown() ? "best first" : "by the low end of the 95% interval",
                                    table_text(rows))});
}

}  // namespace fairylab::cli
