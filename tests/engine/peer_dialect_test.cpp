// Definitions as people write them, and where Fairy-Stockfish would read them otherwise. tests/ffish holds
// the silence of `--check` against that program itself.
#include "engine/variant/peer_dialect.hpp"

#include "engine/variant/review.hpp"
#include "helpers.hpp"

namespace fairylab::test {
namespace {

Review review_of(const std::string& text) {
    Catalogue catalogue;
    catalogue.add(text, "a.ini");
    return review_section(catalogue, catalogue.sections().size() - 1);
}

Ran perft_of(const std::string& name, const std::string& file, int depth = 1) {
    return run(fmt::format("perft {} --variants {} --depth {}", name, case_file(file), depth));
}

}  // namespace

TEST(PeerDialect, CheckNamesEachLineThatWouldMeanSomethingElse) {
    for (const char* line : {"pieceDrops = true  # as in crazyhouse",
                             "pieceDrops = True",
                             "  pieceDrops = true",
                             "PieceDrops = true",
                             "stalemateValue = \"loss\"",
                             "flagPiece = kq\nflagRegionWhite = *8",
                             "dropNoDoubled = pn\npieceDrops = true",
                             "customPiece1 = n:sfN",
                             "customPiece1 = n:nW",
                             "customPiece1 = n:gR3",
                             "customPiece1 = n:CC",
                             "customPiece1 = n:R10",
                             "doubleStepRegionWhite = **",
                             "wallingRule = Past",
                             "countingRule = Makruk",
                             "materialCounting = \"janggi\"",
                             "king = k:W\ndiagonalLines = d1 e2 f3",
                             "promotedPieceType = k:q",
                             "pieceDemotion = true\npromotedPieceType = n:b",
                             "mustDropType = pn\nmustDrop = true\npieceDrops = true",
                             "mustDropType = -\nmustDrop = true\npieceDrops = true",
                             "petrifyOnCaptureTypes = *",
                             "connectPieceTypes = *\nconnectN = 4",
                             "doubleStepRankMin = 1\ndoubleStepRank = 3",
                             "wallingRegionWhite = *3\nwallingRegion = *4\nwallingRule = static",
                             "startFen = r3k3/8/8/8/8/8/8/R3K3 w  Qq - 0 1",
                             "startFen = 4k3/8/8/8/8/8/8/4K3[2P] w - - 0 1\npieceDrops = true"}) {
        EXPECT_THAT(review_of(fmt::format("[a:chess]\n{}\n", line)).warnings,
                    testing::Contains(testing::StartsWith("a.ini:2: Fairy-Stockfish")))
            << line;
    }
    EXPECT_THAT(review_of("[a:flipello]\nfreeDrops = true\nstartFen = 8/8/8/8/8/8/8/8 w").warnings,
                testing::Contains(HasSubstr("has no option freeDrops")));
    EXPECT_THAT(review_of("[bughouse:chess]\n").warnings,
                testing::Contains(HasSubstr("give it another name")));
    EXPECT_THAT(review_of("[makruk:chess]\n").warnings, testing::Contains(HasSubstr("give it another name")));
    EXPECT_THAT(review_of("[a:classic-average]\n").notes,
                testing::Contains(HasSubstr("has no classic-average")));
    EXPECT_THAT(review_of("[a:perfect-chess]\n").warnings,
                testing::Contains(HasSubstr("begin the line with '[a:perfect]'")));
    EXPECT_THAT(
        review_of("[a:chess]\npieceDrops = true\ncapturesToHand = true\ncustomPiece1 = z:fsNR4\n").warnings,
        testing::Each(testing::Not(HasSubstr("Fairy-Stockfish"))));
}

TEST(PeerDialect, EachLineThatNewSuggestsMeansTheSameThere) {
    const std::string text = run("new mine --from chess --piece Crab=sfN --replace n").out;
    int suggestions = 0;
    for (auto at = text.find("\n#"); at != std::string::npos; at = text.find("\n#", at + 1)) {
        if (!is_letter(text[at + 2])) continue;
        ++suggestions;
        const Review review = review_of(std::string(text).erase(at + 1, 1));
        EXPECT_THAT(review.warnings, testing::Each(testing::Not(HasSubstr("Fairy-Stockfish"))))
            << text.substr(at, 30);
    }
    EXPECT_GT(suggestions, 5);
}

TEST(PeerDialect, WhatAnOutsideEngineIsTaughtHasThePiecesValues) {
    const VariantPtr game = variant_from_text("[a:chess]\npieceValueMg = n:700\npieceValueEg = n:800 b:900");
    EXPECT_THAT(definition_for_peer(game->rules()),
                HasSubstr("pieceValueMg = n:700\npieceValueEg = b:900 n:800\n"));
    EXPECT_EQ(game->hash(), variant("chess")->hash());
}

TEST(Review, FindsEachSpecialOptionThatDoesNothing) {
    for (const std::string line :
         {"mustDrop = true", "mustDropType = p\npieceDrops = true", "enclosingDrop = top", "dropOnTop = true",
          "enclosingDropStart = d4\npieceDrops = true", "seirawanGating = true", "gating = true",
          "cambodianMoves = true", "wallOrMove = true", "wallingRegion = *4", "blastImmuneTypes = n",
          "petrifyBlastPieces = true", "connectN = 9", "collinearN = 9", "connectNxN = 9",
          "connectValue = loss", "connectRegion1White = *1", "chasingRule = axf\nnFoldRule = 0"}) {
        EXPECT_THAT(review_of("[a:chess]\n" + line).warnings,
                    testing::Contains(
                        testing::StartsWith(fmt::format("a.ini:2: {} does nothing", split_words(line)[0]))));
    }
}

TEST(Review, FindsNothingIdleOrUnwinnableInAShippedGame) {
    const Catalogue shipped;
    for (std::size_t number = 0; number < shipped.sections().size(); number += kSanitized ? 8 : 1) {
        const Review review = review_section(shipped, number);
        EXPECT_THAT(review.errors, testing::IsEmpty());
        EXPECT_THAT(review.warnings,
                    testing::Each(testing::Not(testing::ContainsRegex("does nothing|nobody can"))));
    }
}

TEST(Review, KnowsEveryWayToWin) {
    const std::string game = "[a]\nwazir = w\nstartFen = ww6/8/8/8/8/8/8/W1W5 w - - 0 1\n";
    EXPECT_THAT(review_of(game).warnings, testing::ElementsAre(HasSubstr("nobody can win")));
    for (const char* goal : {"connectN = 3", "collinearN = 3", "materialCounting = unweighted"})
        EXPECT_THAT(review_of(game + goal).warnings, testing::IsEmpty()) << goal;
}

TEST(WrittenDefinitions, BetzasOwnSpellingIsRead) {
    EXPECT_THAT(perft_of("fide-nn", "nutty-knights.ini", 4).out, HasSubstr("325109"));
}

TEST(WrittenDefinitions, OneBadLineGivesOneError) {
    std::string text = read_text_file(case_file("nutty-knights.ini"));
    EXPECT_THAT(review_of(text.replace(text.find("bhK"), 3, "?")).errors,
                testing::ElementsAre(HasSubstr("a.ini:2: ")));
}

TEST(WrittenDefinitions, WhatMayNotBeMeantIsPlayedWithAWarning) {
    for (const auto& [name, file, count, warning] : std::vector<std::array<std::string, 4>>{
             {"child", "redefined.ini", "5", "though in Fairy-Stockfish they do not"},
             {"own-pawn", "own-pawn.ini", "20", "pawnTypes"},
             {"good", "stray-line.ini", "20",
              "stray-line.ini:2: 'customPiece1 = z:WD' comes before any [section]"},
             {"noted", "noted.ini", "20", "'description' is no rule"}}) {
        const Ran ran = perft_of(name, file);
        EXPECT_EQ(trim(ran.out), count) << ran.err;
        EXPECT_THAT(ran.err, HasSubstr(warning));
    }
}

TEST(WrittenDefinitions, CastlingThatWentWithAReplacedPieceIsAWarning) {
    for (const char* line : {"chancellor = r", "commoner = k"}) {
        const Rules rules = variant_from_text(fmt::format("[a:chess]\n{}", line))->rules();
        EXPECT_THAT(rules.start_fen, testing::EndsWith(" w - - 0 1"));
        EXPECT_THAT(rules.doubts, testing::Contains(HasSubstr("White cannot castle")));
    }
}

TEST(WrittenDefinitions, AnUnknownRuleIsRefusedWithAWayToGoOn) {
    EXPECT_THAT(refusal_of([] { variant_from_text("[a:chess]\nkingsMayFly = true"); }),
                HasSubstr("'#' before the line plays the game without it"));
}

TEST(WrittenDefinitions, ASideWhoseLastRoyalPiecePromotesHasLost) {
    Game game(Catalogue().find_name_or_file(case_file("last-royal.ini")));
    game.play(parse_uci(game, "a1a2+"));
    EXPECT_EQ(ending_of(game), "0-1 extinction");
}

TEST(WrittenDefinitions, ARoyalPieceMayPromoteToAnother) {
    Game game(variant_from_text(read_text_file(case_file("last-royal.ini")) + "extinctionPieceTypes = kr\n"));
    game.play(parse_uci(game, "a1a2+"));
    EXPECT_EQ(ending_of(game), "goes on");
}

}  // namespace fairylab::test
