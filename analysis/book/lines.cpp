#include "analysis/book/lines.hpp"

#include <map>
#include <set>

#include "engine/board/notation.hpp"
#include "selfplay/formats/pgn.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

BookIndex index_of(const Book& book, const Game& game) {
    if (const auto at = book.find(game)) return *at;
    const std::span keys = game.keys();
    std::size_t known = keys.size();
    while (known > 0 && !book.find(keys[known - 1])) --known;
    if (known == 0) refuse("the book does not have the position {}", game.fen());
    const Game start = rewound(game);
    refuse("the book has no moves after {}", line_text(start, game.moves().first(known)));
}

BookLine with_best_play(const Book& book, BookLine line) {
    const int score = line.judged_by->score;
    const int plies_before = static_cast<int>(line.moves.size()) - 1;
    line.white_score = sign(line.mover) * (score + (is_loss(score) - is_win(score)) * plies_before);
    if (const auto to = line.judged_by->to)
        std::ranges::copy(book.main_line(*to), std::back_inserter(line.moves));
    return line;
}

Json line_json(const Game& game, const BookLine& line) {
    Json json{{"line", line_text(game, line.moves)}, {"moves", uci_texts(game, line.moves)}};
    const int turn = line.mover == game.side_to_move() ? 1 : -1;
    if (const auto& record = line.judged_by->record) {
        json["games"] = record->games();
        json["wins"] = turn > 0 ? record->wins : record->losses;
        json["draws"] = record->draws;
        json["losses"] = turn > 0 ? record->losses : record->wins;
        put(json, "score", {score_for(game.side_to_move(), *record, line.mover)});
    } else {
        json["centipawns"] = sign(game.side_to_move()) * line.white_score;
    }
    return json;
}

}  // namespace

std::vector<BookLine> choices_in(const Book& book, const Game& game) {
    std::vector<BookLine> lines;
    for (const BookMove* move : book[index_of(book, game)].ranked())
        lines.push_back(with_best_play(book, {{move->move}, move, game.side_to_move()}));
    return lines;
}

std::vector<BookLine> main_lines(const Book& book, const Game& game, std::size_t count) {
    constexpr std::size_t kPliesToPart = 3;
    std::multimap<int, BookLine> open;  // by loss
    const auto branch = [&](BookIndex at, int loss, const std::vector<Move>& so_far, Color mover) {
        for (const BookMove* move : book[at].ranked()) {
            if (!move->to && move != &book[at].best_move()) continue;
            open.emplace(loss + book[at].loss_of(*move), BookLine{so_far, move, mover})
                ->second.moves.push_back(move->move);
        }
    };
    branch(index_of(book, game), 0, {}, game.side_to_move());
    std::vector<BookLine> lines;
    std::set<std::uint64_t> ends;
    while (!open.empty() && lines.size() < count) {
        const auto [loss, line] = *open.begin();
        open.erase(open.begin());
        if (const auto to = line.judged_by->to; to && line.moves.size() < kPliesToPart) {
            branch(*to, loss, line.moves, line.judged_by->keeps_turn ? line.mover : !line.mover);
            continue;
        }
        BookLine whole = with_best_play(book, line);
        if (ends.insert(played(game, whole.moves).keys().back()).second) lines.push_back(std::move(whole));
    }
    return lines;
}

std::string white_score_text(const BookMove& move, Color mover) {
    if (!move.record) return score_text(sign(mover) * move.score);
    return fmt::format("{:.1f}%", 100 * score_for(Color::White, *move.record, mover).value);
}

Estimate score_for(Color side, const MoveRecord& record, Color mover) {
    if (side == mover) return {record.score(), record.low, record.high};
    return {1 - record.score(), 1 - record.high, 1 - record.low};
}

std::string origin_text(const Book& book) {
    if (const auto* growth = std::get_if<BookGrowth>(&book.origin))
        return fmt::format("each searched for {} nodes", growth->nodes);
    return "from " + count_text(std::get<BookGames>(book.origin).games, "game");
}

Json to_json(const Book& book, const Game& game, std::size_t lines) {
    Json json{{"variant", book.variant()->name()},
              {"rules", book.variant()->hash()},
              {"hash", book.hash()},
              {"positions", book.size()},
              {"moves", book.move_count()}};
    if (const auto* growth = std::get_if<BookGrowth>(&book.origin)) json["nodes"] = growth->nodes;
    if (const auto* source = std::get_if<BookGames>(&book.origin)) json["games"] = source->games;
    json["fen"] = game.fen();
    for (const BookLine& line : choices_in(book, game)) {
        Json& choice = json["choices"].emplace_back(
            Json{{"move", line.judged_by->text}, {"san", to_san(game, line.moves.front())}});
        choice.update(line_json(game, line));
    }
    for (const BookLine& line : main_lines(book, game, lines))
        json["main_lines"].push_back(line_json(game, line));
    return json;
}

}  // namespace fairylab
