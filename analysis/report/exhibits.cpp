#include "analysis/report/exhibits.hpp"

#include <algorithm>
#include <map>

#include "analysis/book/lines.hpp"
#include "engine/board/notation.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/description.hpp"
#include "engine/variant/move_words.hpp"
#include "engine/variant/waypoints.hpp"
#include "selfplay/formats/pgn.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

/// The squares beside the move's own whose pieces it has turned over or blown up.
std::vector<std::string> squares_struck(const Setup& before, const Game& game, Move move) {
    const Setup after = game.setup();
    std::vector<std::string> names;
    for (const Coord at : game.rules().squares()) {
        if (before[at].piece != after[at].piece && at != game.coord(move.from()) &&
            at != game.coord(move.to()))
            names.push_back(at.name());
    }
    return names;
}

std::vector<std::string> diagram_rows(const Movement& movement, int radius) {
    constexpr std::string_view kSigns = ".hiox*";  // by Access
    std::vector<std::string> rows;
    for (const auto& row : move_diagram(movement, radius))
        std::ranges::transform(row, std::back_inserter(rows.emplace_back()),
                               [&](Access access) { return kSigns[index(access)]; });
    return rows;
}

Json lines_json(const Movement& movement, int radius) {
    Json lines = Json::array();
    for (const DiagramLine& line : diagram_lines(movement, radius)) {
        Json squares = Json::array();
        for (const Coord at : line.squares) squares.push_back(Json::array({at.file, at.rank}));
        lines.push_back({{"squares", squares}, {"slides", line.slides}, {"goes_on", line.goes_on}});
    }
    return lines;
}

/// The pieces of chess whose shapes make up a well-known piece's picture. Empty for any other.
std::vector<std::string_view> picture_of(const Movement& movement) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kPictures{
        {{"Q", "queen"},
         {"R", "rook"},
         {"B", "bishop"},
         {"N", "knight"},
         {"BN", "bishop knight"},
         {"RN", "rook knight"},
         {"QN", "queen knight"},
         {"KN", "king knight"},
         {"RF", "king rook"},
         {"BW", "king bishop"},
         {"NN", "upturned-knight"},
         {"gQ", "upturned-queen"}}};
    for (const auto& [betza, shapes] : kPictures) {
        if (parse_betza(betza) == movement) return split_words(shapes);
    }
    return {};
}

/// The weights have a figure for every square, but no game has taught them those where the piece never is.
Region squares_in_use(const Rules& rules, const Setup& array, PieceType type) {
    const PieceRule& piece = rules.piece(type);
    const Region allowed = rules.mobility_region(Color::White, type) &
                           ~(rules.walls.rule == Walling::Duck ? Region() : array.walls);
    std::vector<Coord> open = rules.squares();
    const auto is_elsewhere = [&](Coord at) { return array[at].piece != make_piece(Color::White, type); };
    const bool can_appear =
        (rules.drops.allowed && !piece.is_chess_pawn()) || piece.is_in(rules.promotion_choices[Color::White]);
    if (!can_appear && !std::ranges::all_of(open, is_elsewhere)) std::erase_if(open, is_elsewhere);
    const bool leaves_zone = rules.pawn_must_promote && rules.promotes_by_choice(Color::White, type);
    Region used;
    while (!open.empty()) {
        const Coord at = open.back();
        open.pop_back();
        if (used[at.cell()] || !allowed[at.cell()] ||
            (leaves_zone && rules.promotion_region[Color::White][at.cell()]))
            continue;
        const std::vector<Coord> next = squares_within_reach(rules, piece.movement, at);
        used[at.cell()] = !next.empty() || !rules.immobility_illegal;
        open.insert(open.end(), next.begin(), next.end());
    }
    return used;
}

Json game_exhibit(const LoggedGame& logged) {
    const GameRecord& record = logged.record;
    Game game(logged.run->variant, record.start_fen);
    Json json{{"number", record.index + 1},        {"result", name_of(record.result)},
              {"termination", record.termination}, {"pace", logged.run->pace.text()},
              {"board", placement_in(game.fen())}, {"moves", Json::array()}};
    for (std::size_t ply = 0; ply < logged.moves.size(); ++ply) {
        const int turn = sign(game.side_to_move());
        Json& move = json["moves"].emplace_back(play_and_describe(game, logged.moves[ply]));
        if (const auto& score = record.plies[ply].score) move["score"] = score_text(turn * *score);
    }
    return json;
}

}  // namespace

std::string placement_in(std::string_view fen) {
    return std::string(fen.substr(0, fen.find(' ')));
}

Json play_and_describe(Game& game, Move move) {
    Json json{{"number", move_number_text(game)}, {"san", to_san(game, move)}, {"uci", to_uci(game, move)}};
    // Notation has to name a piece for these, but a reader is better served without it.
    if (move.kind() == MoveKind::Pass || move.kind() == MoveKind::Wall) {
        const auto wall = game.wall(move);
        json["uci"] = wall ? game.coord(*wall).name() : "";
        json["san"] = wall ? "wall " + game.coord(*wall).name() : "pass";
    }
    if (const auto victim = game.taken_in_passing(move)) {
        json["uci"] = game.coord(move.from()).name() + game.coord(move.to()).name();
        json["struck"] = Json::array({game.coord(*victim).name()});
    }
    const bool strikes =
        game.rules().flipping != Enclosure::None || (game.rules().captures.explodes && game.is_capture(move));
    const std::optional<Setup> before = strikes ? std::optional(game.setup()) : std::nullopt;
    game.play(move);
    if (before) json["struck"] = squares_struck(*before, game, move);
    if (game.continues_turn()) json["again"] = true;
    json["board"] = placement_in(game.fen());
    return json;
}

Json rules_exhibit(const Variant& variant) {
    return rules_exhibit(variant.rules());
}

Json rules_exhibit(const Rules& rules) {
    const int radius = diagram_radius(rules);
    Json pieces = Json::array();
    for (const PieceType type : rules.types()) {
        const PieceRule& piece = rules.piece(type);
        Json& entry = pieces.emplace_back(Json{{"letter", std::string{piece.letter}},
                                               {"name", piece.name},
                                               {"key", piece.key},
                                               {"betza", piece.betza},
                                               {"moves", move_words(rules, piece.movement)},
                                               {"notes", role_notes(rules, type)},
                                               {"picture", picture_of(piece.movement)},
                                               {"lines", lines_json(piece.movement, radius)},
                                               {"diagram", diagram_rows(piece.movement, radius)}});
        if (const auto form = rules.promoted_form(type))
            entry["promoted"] = std::string{rules.piece(*form).letter};
    }
    return {{"name", rules.name},
            {"series", rules.turns.are_series()},
            {"files", rules.files},
            {"ranks", rules.ranks},
            {"board", placement_in(rules.start_fen)},
            {"pieces", pieces},
            {"rules", rule_sentences(rules)},
            {"definition", definition_text(rules)},
            {"wall", rules.walls.rule == Walling::Duck ? "duck" : "wall"}};
}

Json squares_exhibit(const Weights& weights) {
    const Rules& rules = weights.variant()->rules();
    const Setup array = parse_fen(rules, rules.start_fen);
    Json json = Json::object();
    for (const PieceType type : rules.types()) {
        const Region used = squares_in_use(rules, array, type);
        Json& squares = json[std::string{rules.piece(type).letter}];
        for (const Coord at : rules.squares()) {
            const Weight weight = weights[weights.layout().pieces[type].square(
                at.rank, std::min(at.file, rules.files - 1 - at.file))];
            squares.push_back(used[at.cell()] ? Json::array({weight.opening, weight.ending}) : Json());
        }
    }
    return json;
}

Json explorer_exhibit(const Book& book, std::size_t most_positions) {
    constexpr int kPlyCost =
        4;  // in centipawns: so that early alternatives come before the ends of long lines
    struct Lead {
        Game game;
        BookIndex at;
    };
    const Game start(book.variant());
    std::multimap<int, Lead> open{{0, {start, 0}}};  // by what the line gives away
    std::map<BookIndex, std::size_t> places;
    Json positions = Json::array();
    while (!open.empty() && places.size() < most_positions) {
        const auto taken = open.extract(open.begin());
        const Lead& lead = taken.mapped();
        if (!places.emplace(lead.at, places.size()).second) continue;
        Json& moves = positions.emplace_back(Json::array());
        for (const BookMove* move : book[lead.at].ranked()) {
            Game next = lead.game;
            Json& entry = moves.emplace_back(play_and_describe(next, move->move));
            entry["score"] = white_score_text(*move, lead.game.side_to_move());
            entry.erase("number");  // lines of other lengths may meet here
            if (!move->to) continue;
            entry["to"] = *move->to;
            open.emplace(taken.key() + kPlyCost + book[lead.at].loss_of(*move),
                         Lead{std::move(next), *move->to});
        }
    }
    for (Json& moves : positions) {
        for (Json& move : moves) {
            if (!move.contains("to")) continue;
            const auto place = places.find(move["to"].get<BookIndex>());
            move["to"] = place != places.end() ? Json(place->second) : Json();
        }
    }
    return {{"size", book.size()},
            {"origin", origin_text(book)},
            {"first_ply", 2 * (start.move_number() - 1) + index(start.side_to_move())},
            {"positions", positions}};
}

Json longest_wins_exhibit(const Json& survey, const VariantPtr& variant) {
    Json wins = Json::array();
    for (const Json& ending : list_field(survey, "endings")) {
        for (const Json& winner : list_field(ending, "winners")) {
            const Json& longest = object_field(winner, "longest");
            const std::uint64_t moves = unsigned_number(field(longest, "moves"));
            if (moves == 0) continue;
            Game game(variant, text_field(longest, "fen"));
            Json& win =
                wins.emplace_back(Json{{"name", fmt::format("{}: {} wins in {}", text_field(ending, "pieces"),
                                                            name_of(game.side_to_move()), moves)},
                                       {"result", name_of(win_for(game.side_to_move()))},
                                       {"termination", text_field(longest, "ending")},
                                       {"board", placement_in(game.fen())}});
            for (const std::string& move : words_field(longest, "uci"))
                win["moves"].push_back(play_and_describe(game, parse_uci(game, move)));
        }
    }
    return wins;
}

Json games_exhibit(const Path& log, const Variant& variant) {
    constexpr int kGamesRead = 100;
    constexpr int kOfEachResult = 2;
    LogReader reader(log);
    std::map<Result, int> seen;
    Json games = Json::array();
    for (int count = 0; count < kGamesRead; ++count) {
        std::optional<GameRecord> record = reader.next();
        if (!record) break;
        if (++seen[record->result] > kOfEachResult) continue;
        at_place(reader.place(), [&] {
            const LoggedGame game(reader.runs().back(), std::move(*record));
            require_same_rules(variant, game);
            games.push_back(game_exhibit(game));
        });
    }
    if (games.empty()) refuse("none is finished yet");
    return games;
}

}  // namespace fairylab
