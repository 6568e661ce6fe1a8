#include <oneapi/tbb/parallel_for.h>

#include "analysis/position/mistakes.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/run_flags.hpp"
#include "cli/print/board_text.hpp"
#include "cli/print/table.hpp"
#include "engine/board/notation.hpp"
#include "engine/book/book_file.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/session/session.hpp"
#include "selfplay/formats/game_files.hpp"
#include "selfplay/openings/openings.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

constexpr std::array<Flag, 4> kPositionFlags{{
    {"fen", "FEN", "start from this position"},
    {"moves", "MOVES", "play these first, as in --moves e4 e5 Nf3", true},
    {"lines", "N", "show the N best moves (default: 3)"},
    {"book", "BOOK", "show this book's moves (default: the shipped book, if there is one)"},
}};

constexpr std::array<Flag, 3> kGameFlags{{
    {"variant", "VARIANT", "the rules of the games, if their tags do not say"},
    {"output,o", "FILE", "write the games there as PGN, with scores, marks and better lines"},
    kStrictFlag,
}};

Analyst analyst_for(const Call& call, const VariantPtr& variant) {
    return {call.has("weights") ? chosen_weights(variant, call.text("weights")) : default_weights(variant),
            nullptr, Analyst::tables_below("endings", *variant)};
}

std::string position_text(const Game& game, const Json& analysis) {
    std::vector<Row> lines;
    for (const Json& line : analysis["lines"]) lines.push_back({line["lead"], line["line"]});
    std::vector<std::string> book;
    for (const Json& move : analysis["book"])
        book.push_back(fmt::format("{} ({})", text_field(move, "san"), text_field(move, "lead")));
    std::vector<Row> parts;
    int total = 0;
    for (const Json& part : analysis["evaluation"]) {
        total += part["white_score"].get<int>();
        parts.push_back({part["part"], fmt::format("{:+6.2f}", part["white_score"].get<int>() / 100.0)});
    }
    const Json& exact = analysis["exact"];
    return blocks_text(
        {board_text(game.rules(), game.setup()),
         fmt::format("{} is to move. The best lines at depth {}, with White's lead in pawns:\n{}",
                     name_of(game.side_to_move()), analysis["depth"].get<int>(), table_text(lines)),
         exact.is_null()
             ? ""
             : fmt::format("{}, with best play. That is exact, from a table.\n", text_field(exact, "text")),
         book.empty() ? "" : hanging("In the book: " + join(book, ", ")),
         fmt::format("Without any search, the evaluation is {:+.2f}:\n{}", total / 100.0,
                     table_text(parts))});
}

void analyse_position(const Call& call) {
    call.refuse_flags(kGameFlags, "with a position; it is for a PGN file");
    const auto more = std::span(call.arguments()).subspan(1);
    if (!more.empty() && !call.has("moves"))
        refuse("unexpected argument {}; moves come after --moves", quote(more.front()));
    const VariantPtr variant = call.variant();
    Game game = call.has("fen") ? Game(variant, call.text("fen")) : Game(variant);
    at_place("--moves", [&] { play_typed_line(game, join(call.all("moves"), " ") + ' ' + join(more, " ")); });
    if (const auto outcome = game.outcome()) refuse("the game is over. {}", outcome_words(*outcome));
    Analyst analyst = analyst_for(call, variant);
    analyst.book = call.has("book")
                       ? std::make_shared<const Book>(read_book_file(call.text("book"), *variant))
                       : shipped_book(*variant);
    const Json analysis = analyst.analyse(
        game, {.limits = {.nodes = call.number_or<std::uint64_t>(1'000'000, "nodes", 1, kMostNodes)},
               .lines = call.number_or(3, "lines", 1, EngineOptions::kMostLines),
               .on_iteration = [&](const SearchReport& /*so_far*/) { call.monitor().throw_if_stopped(); }});
    if (analysis["lines"].empty()) refuse("--nodes: so few do not give even one move a score");
    call.answer(analysis, position_text(game, analysis));
}

/// Goes through games one after another, and through each game's moves side by side.
class GameReviewer {
public:
    explicit GameReviewer(const Call& call)
        : call_(call), nodes_(call.number_or<std::uint64_t>(100'000, "nodes", 1, kMostNodes)) {
        if (call.has("output")) marked_.emplace(call.output());
    }

    void review(const PgnGame& pgn) {
        const VariantPtr& variant = pgn.game.variant();
        if (!analyst_ || analyst_->weights.variant() != variant) analyst_ = analyst_for(call_, variant);
        const Analyst& analyst = *analyst_;
        const std::span<const Move> moves = pgn.game.moves();
        std::vector<JudgedMove> judged(moves.size());
        tbb::parallel_for(std::size_t{0}, moves.size(), [&](std::size_t ply) {
            call_.monitor().throw_if_stopped();
            judged[ply] = judge_move(analyst, rewound(pgn.game, ply), moves[ply], nodes_);
        });
        Json& game = games_.emplace_back(Json{{"variant", variant->name()},
                                              {"white", pgn.player(Color::White)},
                                              {"black", pgn.player(Color::Black)},
                                              {"result", pgn.result()},
                                              {"moves", Json::array()}});
        Game position = rewound(pgn.game);
        for (std::size_t ply = 0; ply < moves.size(); position.play(moves[ply++]))
            game["moves"].push_back(to_json(position, judged[ply]));
        if (marked_) marked_->write(marked_pgn(pgn, judged));
        call_.monitor().advance();
    }

    void finish() {
        if (games_.empty()) refuse("{}: it has no game", join(call_.arguments(), ", "));
        if (marked_) call_.monitor().kept_backup(marked_->commit());
        std::vector<std::string> blocks;
        for (const Json& game : games_) blocks.push_back(game_text(game, blocks.size() + 1));
        blocks.push_back(fmt::format("Scores are White's lead in pawns, at {} nodes a move. {}\n", nodes_,
                                     marked_
                                         ? fmt::format("The marked games are in {}.", call_.text("output"))
                                         : "-o FILE writes the marked games as PGN."));
        call_.answer({{"nodes", nodes_}, {"games", games_}}, blocks_text(blocks));
    }

private:
    static std::string game_text(const Json& game, std::size_t number) {
        std::vector<Row> rows;
        for (const Json& move : game["moves"]) {
            if (move["judgement"].is_null()) continue;
            rows.push_back({fmt::format("{} {}{}", text_field(move, "number"), text_field(move, "san"),
                                        text_field(move, "mark")),
                            move["judgement"], move["lead"],
                            fmt::format("best was {} ({})", text_field(move["best"], "san"),
                                        text_field(move["best"], "lead"))});
        }
        return fmt::format("Game {}: {} against {}, {}\n{}", number, text_field(game, "white"),
                           text_field(game, "black"), text_field(game, "result"),
                           rows.empty() ? "  No mistake was found.\n" : table_text(rows));
    }

    const Call& call_;
    std::uint64_t nodes_;
    std::optional<AtomicFile> marked_;
    std::optional<Analyst> analyst_;
    Json games_ = Json::array();
};

void analyse_games(const Call& call) {
    call.refuse_flags(kPositionFlags, "with a PGN file; name a variant to analyse a position");
    const Catalogue catalogue = call.catalogue();
    SharedRules rules(call.has("variant") ? catalogue.find_name_or_file(call.text("variant")) : nullptr,
                      catalogue);
    GameReviewer reviewer(call);
    call.monitor().begin("analysing", "games", 0, 0);
    for (const Path& file : call.logs()) {
        if (is_regular_file(file) && kind_of_file(file) != FileKind::Pgn)
            refuse("{}: it is not PGN; `fairylab export` makes that from a log", file.string());
        rules.begin_file(file, call.monitor());
        // A fault of ours or of a flag must not pass for a bad game, so the games are read first.
        std::vector<PgnGame> games;
        Skips skips(file, "games", strictness_flag(call), call.monitor());
        read_pgn(
            file, [&](const PgnTagMap& tags) { return rules.of_tags(tags); },
            [&](const PgnGame& pgn) { games.push_back(pgn); }, Variations::Skip, skips);
        skips.finish();
        for (const PgnGame& pgn : games) reviewer.review(pgn);
    }
    call.monitor().end();
    reviewer.finish();
}

}  // namespace

Command analyse_command() {
    std::vector<Flag> flags{
        {"nodes", "N", "search so much (default: 1000000 in a position, and 100000 for each move of a game)"},
        {"weights", "W", "the engine's: a file, 'linear' or 'prior' (default: the shipped weights)"}};
    flags.insert(flags.end(), kPositionFlags.begin(), kPositionFlags.end());
    flags.insert(flags.end(), kGameFlags.begin(), kGameFlags.end());
    return {"analyse",
            "VARIANT | GAMES.pgn...",
            "Show a position's best lines, or the mistakes of games",
            1,
            kAnyNumber,
            flags,
            [](const Call& call) { call.names_a_variant() ? analyse_position(call) : analyse_games(call); }};
}

}  // namespace fairylab::cli
