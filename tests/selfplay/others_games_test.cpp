// PGN and lists of positions from other programs.
#include "engine/book/book_file.hpp"
#include "helpers.hpp"
#include "selfplay/formats/game_files.hpp"
#include "selfplay/formats/variant_tags.hpp"
#include "selfplay/openings/opening_files.hpp"

namespace fairylab::test {
namespace {

class OthersGames : public testing::Test {
protected:
    /// Each game's moves, as UCI writes them.
    std::vector<std::string> moves_in(const Path& path) {
        std::vector<std::string> games;
        SharedRules rules(nullptr, catalogue);
        Skips skips(path, "games", Strictness::Skip, monitor);
        read_pgn(
            path, [&](const PgnTagMap& tags) { return rules.of_tags(tags); },
            [&](const PgnGame& pgn) {
                games.push_back(
                    join(uci_texts(Game(pgn.game.variant(), pgn.game.start_fen()), pgn.game.moves()), " "));
            },
            Variations::Skip, skips);
        skips.finish();
        return games;
    }

    Ran build_book(const std::string& words) {
        std::filesystem::remove(book);
        return run(fmt::format("book build {} --min-games 2 -o {}", words, book));
    }

    const Catalogue catalogue;
    RecordingMonitor monitor;
    Scratch scratch;
    std::string book = scratch / "book.json";
};

}  // namespace

TEST_F(OthersGames, MayBeInCoordinates) {
    EXPECT_THAT(moves_in(case_file("coordinates.pgn")),
                testing::ElementsAre("d2d4 g8f6 b1c3", "c2c4 e7e5", "g1f3 e7e5 f3e5"));
}

TEST_F(OthersGames, MayHaveAnyProgramsRemarks) {
    for (const char* text :
         {"1. e4 { [%eval 0.2] [%clk 0:03:00] } 1... e5 { [%clk 0:03:00] } 2. Nf3?! { Inaccuracy. } (2. d4 "
          "exd4) 1-0",
          "1. e4 {book} e5 {+0.31/12 0.5s} 2. Nf3 {-M4/9 0.1s, White wins by adjudication} 1-0",
          "{[%evp 0,3,20,25]} 1. e4 $1 $14 e5 ({Better is} 1... c5 $142 2. -- d6) 2. Nf3 {[#]} 1-0",
          "1.e4! += 1…e5 ± 2.Nf3 N +/- 1–0",
          "1.\xC2\xA0"
          "e4\xC2\xA0"
          "e5 2.\xE2\x80\xAF♘f3 ½-½",
          "1 e4 e5 2 Nf3 1:0", "1) e4 e5N\n2) Nf3 Black resigns. 1 : 0", "1. e4\n1... e5 2. Nf3\xB1 1-0.",
          "% escaped\n[Event \"a \"b\" c\"] [Round \"1\"]\n1. e4 ; so\n1. ... e5\n2. Nf3\n*\x1A"}) {
        EXPECT_THAT(moves_in(scratch.with("a.pgn", text)), testing::ElementsAre("e2e4 e7e5 g1f3")) << text;
    }
    EXPECT_THAT(monitor.warnings, testing::IsEmpty());
}

TEST_F(OthersGames, AreNeverRunTogether) {
    for (const char* text : {"[Event \"x\"]\n1. e4\n1. d4 d5\n", "1 e4\n1 d4 d5\n"})
        EXPECT_THAT(moves_in(scratch.with("a.pgn", text)), testing::ElementsAre("e2e4", "d2d4 d7d5")) << text;
    for (const std::string& bad : {std::string("1. d4 {oops d5 1-0\n"), std::string("1. 5254 5755 1-0\n"),
                                   std::string("1\0.\0e\0004\0\n", 9)}) {
        monitor.warnings.clear();
        const std::string good = "\n[White \"b\"]\n1. c4 {fine} e5 1-0\n";
        EXPECT_THAT(moves_in(scratch.with("a.pgn", fmt::format("{0}{1}{0}", good, bad))),
                    testing::ElementsAre("c2c4 e7e5", "c2c4 e7e5"));
        EXPECT_THAT(monitor.warnings, testing::ElementsAre(HasSubstr("1 of 3 games cannot be used")));
    }
}

TEST_F(OthersGames, MayCountTheSquaresAsTheirOwnGameDoes) {
    EXPECT_THAT(moves_in(scratch.with("a.pgn", "[Variant \"xiangqi\"]\n1. H2-E2 h9g7 *")),
                testing::ElementsAre("h3e3 h10g8"));
    EXPECT_THAT(moves_in(scratch.with("a.pgn", "[Variant \"shogi\"]\n1. 7776 3334 2. Bx2b + *")),
                testing::ElementsAre("c3c4 g7g6 b2h8+"));
}

TEST_F(OthersGames, AThreatInASideLineSparesTheRest) {
    const auto openings =
        read_openings(variant("chess"), scratch.with("a.pgn", "1. e4 e5 (1... -- 2. d4 (2. c4)) 2. Nf3 *"));
    EXPECT_THAT(openings, testing::ElementsAre(testing::Field(&Opening::moves, "e2e4 e7e5 g1f3")));
}

TEST_F(OthersGames, APlusInShogiIsReadAsItsWriterMeantIt) {
    EXPECT_THAT(moves_in(case_file("shogi-plus.pgn")), testing::ElementsAre("c3c4 g7g6 b2h8+ a7a6 h8i9"));
    const auto last_move = [&](const std::string& moves) {
        const std::string line = moves_in(scratch.with("a.pgn", "[Variant \"shogi\"]\n" + moves)).at(0);
        return line.substr(line.rfind(' ') + 1);
    };
    EXPECT_EQ(last_move("1. Pc4 Pg6 2. Bxh8+ *"), "b2h8+") << "it gives no check";
    EXPECT_THAT(monitor.warnings, testing::IsEmpty());
    EXPECT_EQ(last_move("1. Pc4 Pa6 2. Bxg7+ *"), "b2g7");
    EXPECT_THAT(monitor.warnings,
                testing::ElementsAre(HasSubstr("'Bxg7+' is read as a check, but may be a promotion")));
}

TEST_F(OthersGames, NameTheirRulesInManyWays) {
    for (const auto& [tag, name] : std::map<std::string, std::string>{{"Classical", "chess"},
                                                                      {"From Position", "chess"},
                                                                      {"Chess 960", "chess960"},
                                                                      {"Fischer Random", "chess960"},
                                                                      {"Three-check", "3check"},
                                                                      {"King of the Hill", "kingofthehill"},
                                                                      {"Racing Kings", "racingkings"},
                                                                      {"S-Chess", "seirawan"},
                                                                      {"Duck Chess", "duck"},
                                                                      {"Perfect Chess", "perfect-chess"}})
        EXPECT_EQ(variant_tagged(catalogue, tag)->hash(), variant(name)->hash()) << tag;
    EXPECT_EQ(build_book(case_file("tag-spelling.pgn")).status, 0);
    EXPECT_EQ(read_book_file(book).size(), 2U);
}

TEST_F(OthersGames, TheUsersWordSettlesATag) {
    for (const char* tag : {"Our house rules", "Shatranj", "Bughouse"}) {
        const std::string path = scratch.with(
            "a.pgn", fmt::format("[Variant \"{0}\"]\n1. e4 e5 1-0\n[Variant \"{0}\"]\n1. e4 c5 0-1\n", tag));
        EXPECT_EQ(build_book(path).status, 2);
        EXPECT_EQ(build_book(path + " --variant chess --strict").status, 0) << tag;
    }
}

TEST_F(OthersGames, OfOtherRulesAreSkippedWithAWarning) {
    const std::string words = case_file("mixed.pgn") + " --variant chess";
    EXPECT_THAT(build_book(words).err, HasSubstr("1 of 3 games have other rules, and are skipped"));
    EXPECT_EQ(read_book_file(book)[0].best_move().record.value().games(), 2U);
    EXPECT_EQ(build_book(words + " --strict").status, 2);
}

TEST_F(OthersGames, BesideOnesOfTheGivenRulesAnUnknownOrMissingTagIsAnotherGame) {
    const std::string path =
        scratch.with("a.txt",
                     "My games\n\n[Event \"a\"]\n1. e4 1-0\n[Variant \"Alice\"]\n1. e4 1-0\n"
                     "[Variant \"Crazyhouse\"]\n[Termination \"Timea won by resignation\"]\n1. e4 e5 "
                     "1-0\n[Variant \"Crazyhouse\"]\n1. e4 c5 0-1\n");
    EXPECT_THAT(build_book(path + " --variant crazyhouse").err, HasSubstr("2 of 4 games have other rules"));
    EXPECT_EQ(read_book_file(book)[0].best_move().record.value().games(), 2U);
}

TEST_F(OthersGames, AFewBadOnesAreCountedAndSkipped) {
    const std::string good = "[Round \"1\"]\n1. e4 e5 1-0\n\n[Round \"2\"]\n1. e4 c5 0-1\n\n";
    for (const char* bad : {"1. e4 e4 1-0\n", "1. e4 e5 (1... c5 1-0\n", "[FEN \"8/8 w\"]\n1. e4 1-0\n",
                            "1. e4 {no end\n", "1. f3 e5 2. g4 Qh4#1-0\n"}) {
        const std::string path =
            scratch.with("a.pgn", fmt::format("[Event \"\"]\n{}\n[Event \"\"]\n{}", bad, good));
        EXPECT_THAT(build_book(path).err, HasSubstr("1 of 3 games cannot be used")) << bad;
        EXPECT_EQ(read_book_file(book)[0].best_move().record.value().games(), 2U);
        EXPECT_EQ(build_book(path + " --strict").status, 2);
    }
    EXPECT_THAT(build_book(scratch.with("a.pgn", good + "1. Sf3 1-0\n\n1. Sc3 1-0\n")).err,
                HasSubstr("too many to skip"));
}

TEST_F(OthersGames, ASuiteMayBeCopiedFromAnEnginesInput) {
    const std::string path = scratch.with(
        "a.txt",
        "# mine\nposition startpos moves e2e4 ; best\n\"4k3/8/8/8/8/8/8/R3K3 w Q -\",1\nfen 8/8 w\n");
    const auto openings = read_openings(variant("chess"), path, {}, Strictness::Skip, monitor);
    ASSERT_EQ(openings.size(), 2U);
    EXPECT_EQ(openings[0].moves, "e2e4");
    EXPECT_THAT(monitor.warnings, testing::ElementsAre(HasSubstr("a.txt:4: ")));
}

TEST_F(OthersGames, OurOwnOfAUsersGameNeedNoDefinitionBesideThem) {
    run(fmt::format("selfplay {} --games 20 --nodes 20 -o {}", case_file("spaced-name.ini"),
                    scratch / "log"));
    run(fmt::format("export {} -o {}", scratch / "log", scratch / "a.pgn"));
    ASSERT_EQ(build_book(scratch / "a.pgn").status, 0);
    EXPECT_EQ(read_book_file(book).variant()->name(), "My Game");
    EXPECT_EQ(read_book_file(book).variant()->hash(),
              catalogue.find_name_or_file(case_file("spaced-name.ini"))->hash());
}

}  // namespace fairylab::test
