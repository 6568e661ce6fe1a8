#include "analysis/position/analyst.hpp"

#include "analysis/book/lines.hpp"
#include "analysis/position/evaluation_parts.hpp"
#include "engine/board/notation.hpp"
#include "engine/endings/tablebase.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

std::string win_text(Color winner, int turns) {
    return fmt::format("{} wins in {}", name_of(winner), turns);
}

Json exact_json(ExactScore score, Color mover) {
    if (!score.is_known()) return nullptr;
    return {
        {"result", name_of(score.result(mover))},
        {"moves", score.is_decisive() ? Json(score.moves()) : Json()},
        {"text", score.is_decisive() ? win_text(score.is_win() ? mover : !mover, score.moves()) : "A draw"}};
}

Json book_moves_json(const Book* book, const Game& game) {
    Json moves = Json::array();
    const std::optional<BookIndex> at = book != nullptr ? book->find(game) : std::nullopt;
    if (!at) return moves;
    for (const BookMove* move : (*book)[*at].ranked())
        moves.push_back({{"move", move->text},
                         {"san", to_san(game, move->move)},
                         {"lead", white_score_text(*move, game.side_to_move())}});
    return moves;
}

}  // namespace

std::shared_ptr<Tablebase> Analyst::tables_below(const Path& parent, const Variant& variant) {
    std::error_code none;
    for (const Path& folder : std::filesystem::directory_iterator(parent, none)) {
        if (variant.tablebase() && is_directory(folder / variant.hash(), none))
            return std::make_shared<Tablebase>(variant, folder);
    }
    return nullptr;
}

Probing Analyst::probing_in(const Game& game) const {
    const Material material = game.visit([](const auto& position) { return material_of(position); });
    const bool is_stored = tables && material.count() > Probing::kUsualMen &&
                           material.count() <= Probing::kMostMen && tables->has_file_for(material);
    return is_stored ? Probing::of(*weights.variant(), material.count(), tables)
                     : Probing::of(*weights.variant());
}

SearchReport Analyst::search(const Game& game, const SearchRequest& request) const {
    const std::size_t hash_bytes = hash_bytes_for(request.limits.nodes.value_or(0) / 4);
    return Searcher::create(weights, hash_bytes, {}, 1, probing_in(game))->search(game, request);
}

Json Analyst::analyse(const Game& game, const SearchRequest& request) const {
    // This comes first, so that a search against time finds the table ready.
    const ExactScore exact = probing_in(game).certain_score(game);
    const SearchReport report = search(game, request);
    Json json{{"variant", game.rules().name},
              {"fen", game.fen()},
              {"side_to_move", to_lower(name_of(game.side_to_move()))},
              {"depth", report.depth},
              {"nodes", report.nodes},
              {"lines", Json::array()},
              {"book", book_moves_json(book.get(), game)},
              {"exact", exact_json(exact, game.side_to_move())},
              {"evaluation", Json::array()}};
    for (const SearchLine& line : report.lines) {
        if (line.score != -kInfinity) json["lines"].push_back(line_json(game, line));
    }
    for (const auto& [name, score] : evaluation_parts(weights, game))
        json["evaluation"].push_back({{"part", name}, {"white_score", score}});
    return json;
}

std::string lead_text(const Game& game, const SearchLine& line) {
    const Color mover = game.side_to_move();
    if (is_decisive(line.score))
        return win_text(is_win(line.score) ? mover : !mover, turns_to_end(game, line));
    return fmt::format("{:+.2f}", sign(mover) * line.score / 100.0);
}

std::string lead_words(const Game& game, const SearchLine& line) {
    return lead_text(game, line) + (is_decisive(line.score) ? "" : " for White");
}

std::string short_line_text(const Game& game, const SearchLine& line) {
    constexpr std::size_t kPliesShown = 8;
    return line_text(game, std::span(line.moves).first(std::min(line.moves.size(), kPliesShown)));
}

Json line_json(const Game& game, const SearchLine& line) {
    return {{"move", to_uci(game, line.moves.front())},
            {"san", to_san(game, line.moves.front())},
            {"score", line.score},
            {"mate", is_decisive(line.score) ? Json((is_win(line.score) ? 1 : -1) * turns_to_end(game, line))
                                             : Json()},
            {"lead", lead_text(game, line)},
            {"line", short_line_text(game, line)},
            {"moves", uci_texts(game, line.moves)}};
}

}  // namespace fairylab
