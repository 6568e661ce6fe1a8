#include "analysis/book/polyglot.hpp"
#include "analysis/book/suite.hpp"
#include "engine/book/book_file.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/search/searcher.hpp"
#include "helpers.hpp"
#include "selfplay/formats/pgn_reader.hpp"
#include "selfplay/openings/opening_files.hpp"
#include "support/command.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

class BookExports : public testing::Test {
protected:
    std::string exported(const std::string& source, const std::string& name) {
        EXPECT_EQ(run(fmt::format("book build {} -o {}", source, scratch / "book.json")).status, 0);
        const Ran ran = run(fmt::format("book export {} -o {}", scratch / "book.json", scratch / name));
        return ran.status == 0 ? scratch / name : ran.err;
    }

    Scratch scratch;
};

/// Without the weights, which each program chooses for itself.
std::vector<std::string> keys_and_moves(const std::string& path) {
    const std::string bytes = read_bytes(path);
    std::vector<std::string> entries(bytes.size() / 16);
    for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = bytes.substr(16 * i, 10);
    return entries;
}

}  // namespace

TEST(Polyglot, KeysAreThoseOfItsManual) {
    for (const auto& [moves, key] : std::vector<std::pair<std::string, std::uint64_t>>{
             {"", 0x463b96181691fc9c},
             {"e2e4", 0x823c9b50fd114196},
             {"e2e4 d7d5 e4e5 f7f5", 0x22a48b5a8e47ff78},
             {"e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a607ca3f242c1},
             {"e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fdd303c946bdd9},
             {"a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c8123ea7b067637},
             {"a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f9b829b279560}})
        EXPECT_EQ(polyglot_key(game_after("chess", "", moves)), key) << moves;
}

TEST_F(BookExports, PolyglotMakesTheSameEntriesFromTheSameGames) {
    if (!std::filesystem::exists("/usr/games/polyglot")) GTEST_SKIP() << "Debian's polyglot is not installed";
    std::string pgn;
    // Castling both ways; an underpromotion; a pinned pawn beside a double step.
    for (const char* line :
         {"Nf3 d5 g3 Nc6 Bg2 Bf5 O-O Qd7 Re1 O-O-O Rf1 Kb8", "a4 b5 axb5 Nf6 b6 Ng8 bxa7 Nf6 axb8=N Ng8",
          "e4 e5 d4 exd4 e5 Qe7 a3 f5 a4 a6"}) {
        for (const char* last : {"h3", "h4"})
            pgn += fmt::format("[Result \"1/2-1/2\"]\n\n{} {} 1/2-1/2\n\n", line, last);
    }
    const std::string games = scratch.with("games.pgn", pgn);
    const std::vector<std::string> ours =
        keys_and_moves(exported(games + " --plies 40 --min-games 2", "ours.bin"));
    output_of({"/usr/games/polyglot", "make-book", "-pgn", games, "-bin", scratch / "theirs.bin", "-min-game",
               "2"});
    EXPECT_GT(ours.size(), 30U);
    EXPECT_THAT(ours, testing::UnorderedElementsAreArray(keys_and_moves(scratch / "theirs.bin")));
    EXPECT_TRUE(
        std::ranges::is_sorted(ours, {}, [](const std::string& entry) { return entry.substr(0, 8); }));
    EXPECT_THAT(output_of({"/usr/games/polyglot", "info-book", "-bin", scratch / "ours.bin"}),
                testing::ContainsRegex("Isolated positions +: +0\n"));
}

TEST_F(BookExports, PolyglotTellsARookOnTheKingsSquareFromCastling) {
    // Either is stored as e1a1; a reader must look at what stands on e1.
    for (const auto& [fen, move] :
         {std::pair("3k4/8/8/8/8/8/8/4R1K1 w", "Ra1"), {"4k3/8/8/8/8/8/8/R3K3 w Q", "O-O-O"}}) {
        const VariantPtr rules = variant_from_text(fmt::format("[x:chess]\nstartFen = {}", fen));
        const Game game(rules);
        Book book(rules, BookGrowth{});
        book.add(game.keys().back(), {{BookMove(game, parse_san(game, move))}, 1});
        book.settle();
        EXPECT_EQ(polyglot_book(book).substr(8, 2), std::string("\x01\x00", 2)) << move;
    }
}

TEST_F(BookExports, PolyglotRefusesOtherPieces) {
    EXPECT_THAT(exported("perfect-chess --positions 2 --nodes 9", "x.bin"),
                HasSubstr("only the pieces of chess"));
}

TEST_F(BookExports, PgnAndEpdHoldEveryPosition) {
    const std::string source = "classic-average --positions 120 --nodes 50";
    const VariantPtr rules = variant("classic-average");
    std::set<std::uint64_t> in_pgn;
    const auto take = [&](const PgnGame& pgn) {
        in_pgn.insert(pgn.game.keys().begin(), pgn.game.keys().end());
        for (const std::vector<Move>& line : pgn.variations) {
            const Game game = played(Game(rules), line);
            in_pgn.insert(game.keys().begin(), game.keys().end());
        }
    };
    read_pgn(exported(source, "x.pgn"), variant, take, Variations::Read);
    const std::vector<Opening> in_epd = read_openings(rules, exported(source, "x.epd"));
    const Book book = read_book_file(scratch / "book.json");
    ASSERT_EQ(in_epd.size(), 120U);
    for (const Opening& position : in_epd) {
        EXPECT_TRUE(book.find(position.game(rules)));
        EXPECT_TRUE(in_pgn.contains(position.game(rules).keys().back()));
    }
}

TEST_F(BookExports, PgnExtractReadsEveryVariation) {
    if (!std::filesystem::exists("/usr/games/pgn-extract"))
        GTEST_SKIP() << "Debian's pgn-extract is not installed";
    const std::string path = exported("chess --positions 150 --nodes 50", "x.pgn");
    const std::string copy = output_of({"/usr/games/pgn-extract", "-s", "-l" + scratch / "errors.txt", path});
    EXPECT_EQ(read_bytes(scratch / "errors.txt"), "");
    EXPECT_GT(std::ranges::count(copy, '('), 50);
    EXPECT_EQ(std::ranges::count(copy, '('), std::ranges::count(read_bytes(path), '('));
}

TEST(Suite, ItsOpeningsAreDistinctAndAnotherSearchAgreesOnThem) {
    const Weights weights = default_weights(variant("chess"));
    const auto judge = Searcher::create(weights, 1 << 16);
    Monitor monitor;
    for (const ScoreWindow window : {kBalancedWindow, ScoreWindow{170, 220}}) {
        const int count = kSanitized ? 4 : 12;
        const Suite suite =
            make_suite({weights, window, static_cast<std::uint64_t>(count), 8, 1000, 1}, monitor);
        std::set<std::uint64_t> keys;
        int total = 0;
        for (const SuiteOpening& opening : suite.openings) {
            const Game game = played(Game(weights.variant()), opening.moves);
            keys.insert(game.keys().back());
            total += judge->search(game, {.limits = {.nodes = 4000}}).score();
            EXPECT_EQ(window.distance_of(opening.white_score), 0);
            EXPECT_FALSE(game.in_check());
        }
        EXPECT_EQ(std::ssize(keys), count);
        EXPECT_LT(window.distance_of(total / count), 30);
    }
}

TEST(Suite, AnUnbalancedOneGivesWhiteAboutThreeQuartersInFreshGames) {
    if (kSanitized) GTEST_SKIP() << "it takes a thousand games";
    const Scratch scratch;
    const std::string suite = scratch / "suite.epd";
    const std::string game = fmt::format("skirmish --variants {} ", data_file("odd.ini").string());
    ASSERT_EQ(
        run("book suite " + game + "--unbalanced --positions 300 --plies 8 --nodes 400 -o " + suite).status,
        0);
    const Json played =
        parse_json(run("selfplay " + game + "--json --games 300 --nodes 21 --no-adjudication --openings " +
                       suite + " -o " + scratch / "log")
                       .out);
    EXPECT_NEAR((played["white_wins"].get<double>() + played["draws"].get<double>() / 2) / 300, 0.725, 0.08);
}

TEST(Suite, ItIsTheSameAtAnyThreadCountAndStopsWhenNothingPasses) {
    const Scratch scratch;
    const auto suite = [&](const std::string& words, const std::string& name) {
        return run(fmt::format("book suite skirmish --variants {} --nodes 50 {} -o {}",
                               data_file("odd.ini").string(), words, scratch / name));
    };
    suite("--positions 8 --plies 4 --threads 1", "one.epd");
    suite("--positions 8 --plies 4 --threads 3", "three.epd");
    EXPECT_EQ(read_bytes(scratch / "one.epd"), read_bytes(scratch / "three.epd"));
    EXPECT_THAT(suite("--plies 1 --window 4000,5000", "none.epd").err,
                HasSubstr("no opening was found: of the last 500"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "none.epd"));
}

}  // namespace fairylab::test
