#include "analysis/book/exports.hpp"
#include "analysis/book/from_games.hpp"
#include "analysis/book/growth.hpp"
#include "analysis/book/lines.hpp"
#include "analysis/book/suite.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/run_flags.hpp"
#include "cli/print/answers.hpp"
#include "engine/board/notation.hpp"
#include "engine/book/book_file.hpp"
#include "engine/eval/default_weights.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

constexpr std::uint64_t kUsualPositions = 1000;
constexpr std::uint64_t kUsualBookNodes = 20'000;
constexpr int kMostBookPlies = 200;

constexpr Flag kJudgeFlag{"weights", "W",
                          "search with these: a file, 'linear' or 'prior' (default: the shipped weights)"};

constexpr std::array<Flag, 5> kGrowthFlags{{
    {"positions", "N", "grow the book to N positions (default: 1000)"},
    {"nodes", "N", "search N nodes for each move's score (default: 20000)"},
    {"spread", "CP",
     "follow a line one ply less for every CP centipawns that it gives away; more makes the book wider "
     "(default: 10)"},
    kJudgeFlag,
    {"allow-other-engine", "", "add to a book that another version of the engine began"},
}};

constexpr std::array<Flag, 4> kGatheringFlags{{
    {"plies", "N", "from games: take the first N plies (default: 20)"},
    {"min-games", "N", "from games: keep a move that was played in N of them (default: 3)"},
    {"variant", "VARIANT",
     "from games: the rules of the PGN games to take (default: the logs', or the first game's)"},
    kStrictFlag,
}};

Weights judge_of(const Call& call) {
    const VariantPtr variant = call.variant();
    const std::optional<Weights> chosen = weights_flag(call, variant);
    return chosen ? *chosen : default_weights(variant);
}

std::uint64_t positions_flag(const Call& call) {
    return call.number_or<std::uint64_t>(kUsualPositions, "positions", 1, Book::kMostPositions);
}

std::uint64_t book_nodes_flag(const Call& call) {
    return call.number_or<std::uint64_t>(kUsualBookNodes, "nodes", 1, kMostNodes);
}

Book grown_book(const Call& call) {
    constexpr int kWidestSpread = 10'000;
    if (call.arguments().size() > 1)
        refuse("unexpected argument {}; a book is of one variant", quote(call.arguments()[1]));
    call.refuse_flags(kGatheringFlags, "with a variant; it is for a book from games");
    return grow_book({judge_of(call),
                      {positions_flag(call), book_nodes_flag(call)},
                      call.output(),
                      call.has("allow-other-engine"),
                      call.number_or(GrowthPlan::kUsualSpread, "spread", 1, kWidestSpread)},
                     call.monitor());
}

Book gathered_book(const Call& call) {
    call.refuse_flags(kGrowthFlags, "with games; name a variant to grow a book by search");
    const GatheringPlan plan{call.number_or(GatheringPlan::kUsualPlies, "plies", 1, kMostBookPlies),
                             call.number_or<int>(GatheringPlan::kUsualFewestGames, "min-games",
                                                 GatheringPlan::kLeastFewestGames, kMostGames),
                             strictness_flag(call)};
    const Catalogue catalogue = call.catalogue();
    const VariantPtr given =
        call.has("variant") ? catalogue.find_name_or_file(call.text("variant")) : nullptr;
    AtomicFile file(call.output());
    Book book = book_from_games(call.logs(), {given, catalogue}, plan, call.monitor());
    file.write(book_file_text(book));
    call.monitor().kept_backup(file.commit());
    return book;
}

void build_main(const Call& call) {
    const std::string ending = to_lower(call.output().extension().string());
    if (ending == ".pgn" || ending == ".epd" || ending == ".bin" || ending == ".zst")
        refuse("--output: a book is JSON, so name it BOOK.json; `book export` makes other formats from it");
    const Book book = call.names_a_variant() ? grown_book(call) : gathered_book(call);
    const Game start(book.variant());
    Json json = to_json(book, start, kUsualMainLines);
    json["output"] = call.output();
    call.answer(json,
                fmt::format("{}\n{}\nIt is in {}. `fairylab book show` prints the choices in any position.\n",
                            book_heading(book), main_lines_text(book, start, kUsualMainLines),
                            call.output().string()));
}

void show_main(const Call& call) {
    constexpr std::size_t kMostLines = 1000;
    const std::size_t lines = call.number_or<std::size_t>(kUsualMainLines, "lines", 1, kMostLines);
    const Book book = read_book_file(call.arguments().front());
    Game game = call.has("fen") ? Game(book.variant(), call.text("fen")) : Game(book.variant());
    play_typed_line(game, join(std::span(call.arguments()).subspan(1), " "));
    call.answer(to_json(book, game, lines), book_text(book, game, lines));
}

void book_export_main(const Call& call) {
    const Path output = call.output();
    const Book book = read_book_file(call.arguments().front());
    call.monitor().kept_backup(write_text_file(output, exported_book(book, output)));
    call.answer({{"output", output}, {"positions", book.size()}},
                fmt::format("Wrote {} positions to {}.\n", book.size(), output.string()));
}

ScoreWindow window_of(const Call& call) {
    constexpr int kWidest = 5000;
    if (!call.has("window")) return kBalancedWindow;
    if (call.has("unbalanced")) refuse("give only one of --unbalanced and --window");
    const auto ends = split(call.text("window"), ',');
    return at_place("--window", [&] {
        if (ends.size() != 2) refuse("expected two scores in centipawns, as in 100,150");
        const ScoreWindow window{parse_number(ends[0], -kWidest, kWidest),
                                 parse_number(ends[1], -kWidest, kWidest)};
        if (window.low > window.high) refuse("the first score must not be above the second");
        return window;
    });
}

void suite_main(const Call& call) {
    // Building up a real lead takes more plies.
    const int usual_plies = call.has("unbalanced") ? 24 : 12;
    SuitePlan plan{judge_of(call),        window_of(call),
                   positions_flag(call),  call.number_or(usual_plies, "plies", 1, kMostBookPlies),
                   book_nodes_flag(call), call.seed()};
    const Path output = call.output();
    const SuiteFormat format = suite_format_of(output);
    AtomicFile file(output);
    if (call.has("unbalanced")) plan.window = unbalanced_window(plan, call.monitor());
    const Suite suite = make_suite(plan, call.monitor());
    file.write(suite_text(plan.weights.variant(), suite, format));
    call.monitor().kept_backup(file.commit());
    call.answer({{"variant", plan.weights.variant()->name()},
                 {"output", output},
                 {"positions", suite.openings.size()},
                 {"candidates", suite.candidates},
                 {"plies", plan.plies},
                 {"nodes", plan.nodes},
                 {"window", {plan.window.low, plan.window.high}}},
                fmt::format("Wrote {} openings of {} plies to {}. At {} nodes, each gives White from {:+} to "
                            "{:+} centipawns.\n",
                            suite.openings.size(), plan.plies, output.string(), plan.nodes, plan.window.low,
                            plan.window.high));
}

}  // namespace

Command book_build_command() {
    std::vector<Flag> flags{
        {"output,o", "BOOK", "the book's JSON file; a grown one that is there is grown further"}};
    flags.insert(flags.end(), kGrowthFlags.begin(), kGrowthFlags.end());
    flags.insert(flags.end(), kGatheringFlags.begin(), kGatheringFlags.end());
    return {"book build",
            "VARIANT -o BOOK | LOG... -o BOOK",
            "Grow an opening book by search, or gather one from logs and PGN",
            1,
            kAnyNumber,
            flags,
            build_main};
}

Command book_show_command() {
    return {"book show",
            "BOOK [MOVE...]",
            "Print a book's main lines, and its choices after the moves",
            1,
            kAnyNumber,
            {{"fen", "FEN", "begin from this position"}, {"lines", "N", "print N main lines (default: 8)"}},
            show_main};
}

Command book_export_command() {
    return {"book export",
            "BOOK -o FILE",
            "Write a book as PGN with variations, EPD or Polyglot",
            1,
            1,
            {{"output,o", "FILE", "its ending chooses the format: .pgn, .epd or .bin"}},
            book_export_main};
}

Command book_suite_command() {
    return {"book suite",
            "VARIANT -o FILE",
            "Make distinct openings for testing engines, balanced or unbalanced",
            1,
            1,
            {{"output,o", "FILE", "its ending chooses the format: .epd or .pgn"},
             {"positions", "N", "find N openings (default: 1000)"},
             {"unbalanced", "", "play to find where White scores 70 to 75%; for games that are mostly drawn"},
             {"window", "LOW,HIGH", "or keep White's score within these centipawns (default: -25,25)"},
             {"plies", "N", "the length of each opening (default: 12, or 24 if unbalanced)"},
             {"nodes", "N", "judge each by a search of N nodes (default: 20000)"},
             kJudgeFlag},
            suite_main};
}

}  // namespace fairylab::cli
