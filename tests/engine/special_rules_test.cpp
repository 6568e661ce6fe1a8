// The rules of special_options.cpp. tests/ffish holds them against Fairy-Stockfish in many more positions.
#include "engine/search/bench.hpp"
#include "engine/search/searcher.hpp"
#include "helpers.hpp"
#include "support/random.hpp"

namespace fairylab::test {
namespace {

struct EndingCase {
    std::string name;  ///< a shipped game, or one of the bench
    std::string fen;
    std::string moves;
    std::string expected;
};

void expect_endings(const std::vector<EndingCase>& cases) {
    const Catalogue catalogue = BenchPlan().catalogue;
    for (const auto& [name, fen, moves, expected] : cases) {
        const VariantPtr rules = catalogue.find(name);
        Game game = fen.empty() ? Game(rules) : Game(rules, fen);
        for (const std::string_view move : split_words(moves)) {
            EXPECT_EQ(ending_of(game), "goes on") << name << ' ' << game.fen();
            game.play(parse_uci(game, move));
        }
        EXPECT_EQ(ending_of(game), expected) << name << ' ' << fen << ' ' << moves;
    }
}

std::string twice(const std::string& moves) {
    return moves + ' ' + moves;
}

class SpecialSearch : public testing::TestWithParam<const char*> {
protected:
    Move best_move(const Game& game) {
        return searcher->search(game, {.limits = {.nodes = 2000}}).best_move();
    }

    const VariantPtr rules = BenchPlan().catalogue.find(GetParam());
    const std::unique_ptr<Searcher> searcher = Searcher::create(prior_weights(rules), 1 << 16);
};

}  // namespace

TEST(SpecialEndings, ASideThatAloneChasesLoses) {
    const std::string chase = twice("b2a2 a7b7 a2b2 b7a7");
    expect_endings(
        {{"xiangqi", "3k5/9/9/c8/9/9/9/9/1R7/4K4 w", chase, "0-1 perpetual-chase"},
         {"manchu", "3k5/9/9/c8/9/9/9/9/1R7/4K4 w", chase, "1/2-1/2 repetition"},
         // A guarded piece is not chased, and nor is a soldier on its own side of the river.
         {"xiangqi", "3k5/9/9/c7r/9/9/9/9/1R7/4K4 w", chase, "1/2-1/2 repetition"},
         {"xiangqi", "3k5/9/9/pp7/9/9/9/9/1R7/4K4 w", twice("b2a2 d10d9 a2b2 d9d10"), "1/2-1/2 repetition"},
         // No guard helps a chariot against a cannon.
         {"xiangqi", "3k5/9/9/r7r/9/PP7/9/9/1C7/4K4 w", chase, "0-1 perpetual-chase"}});
}

TEST(SpecialEndings, OfJanggi) {
    const std::string fen = "4k4/9/9/9/9/9/9/9/3K5/R8 w";
    expect_endings({{"janggitraditional", fen, "d2e2 e10e10", "1/2-1/2 facing-kings"},
                    {"janggi", fen, "d2e2 e10e10", "1-0 facing-kings"},
                    {"janggi", fen, "d2e2 e10f10", "goes on"},
                    {"janggicasual", "", "e2e2 e9e9", "1/2-1/2 passes"},
                    {"janggi", "", "e2e2 e9e9", "0-1 passes"},
                    {"janggimodern", fen, twice("a1a2 e10f10 a2a1 f10e10") + " a1a2", "0-1 move-repetition"},
                    {"janggimodern", fen, twice("d2d1 e10f10 d1d2 f10e10") + " d2d1", "goes on"}});
}

TEST(SpecialEndings, OfTheCountingRules) {
    expect_endings({{"makruk", "4k3/8/8/8/8/8/8/RR2K3 w - 16 15 30", "a1a2 e8e7", "1/2-1/2 counting"},
                    {"makruk", "4k3/R7/8/8/8/8/8/1R2K3 w - 16 16 30", "b1b8", "1-0 checkmate"}});
    const std::string fen = "4k3/8/8/8/8/8/n7/RR2K3 w";
    EXPECT_THAT(game_after("makruk", fen, "a1a2").fen(), testing::EndsWith(" b - 16 8 1"));
    EXPECT_THAT(game_after("cambodian", fen, "a1a2").fen(), testing::EndsWith(" b - 14 8 1"));
    EXPECT_THAT(game_after("asean", fen, "a1a2").fen(), testing::EndsWith(" b - 32 0 1"));
}

TEST(SpecialEndings, OfShatarAndSittuyin) {
    expect_endings({{"shatar", "k7/pp6/8/8/8/8/8/4K2R w", "h1h8", "1-0 checkmate"},
                    {"shatar", "6rk/6pp/8/6N1/8/8/8/4K3 w", "g5f7", "0-1 forbidden-mate"},
                    {"shatar", "kb6/p7/8/8/8/8/4B3/4K3 w", "e2f3", "1/2-1/2 forbidden-mate"},
                    {"sittuyin", "k7/2K5/8/1N5p/7P/8/8/8[] b", "", "1/2-1/2 stalemate"}});
}

TEST(SpecialEndings, OfCastlingShapesAndAFullBoard) {
    const std::string cleared = "r3m2r/8/8/R3M2R[] w KQkq";
    expect_endings({{"bench-race", cleared, "e1g1", "1-0 castling"},
                    {"bench-race", cleared, "e1c1", "0-1 castling"},
                    {"bench-race", cleared, "a1b1", "goes on"},
                    {"bench-fall", "", "P@a1 P@a2 P@b1 P@b2 P@c1", "1-0 connection"},
                    {"bench-fall", "", "P@a1 P@e1 P@a2 P@e2 P@a3", "goes on"},
                    {"bench-fall", "", "P@a1 P@e1 P@a2 P@e2 P@b1 P@e3 P@b2", "1-0 connection"},
                    {"bench-chain", "4/W2w/W3/W3[W] w", "W@a4", "0-1 connection"},
                    {"bench-flips", "PPPP/PPPP/ppp1/pppp w", "P@d2", "1-0 full-board"},
                    {"armageddon", "k7/2K5/8/1Q6/8/8/8/8 w", "b5b6", "0-1 stalemate"}});
}

TEST(SpecialEndings, OfBlastsAndTheDuck) {
    expect_endings({{"atomic", "", "g1f3 a7a6 f3e5 a6a5 e5d7", "1-0 extinction"},
                    {"duck", "k7/8/8/8/8/8/8/R3K3 w", "a1a8,a8d4", "1-0 extinction"}});
}

TEST(SpecialMoves, AKingCapturesThoughOtherPiecesWouldTurnToStone) {
    const Game game(variant_from_text("[x:chess]\npetrifyOnCaptureTypes = nr"), "4k3/4R3/8/8/8/8/8/4K3 b");
    EXPECT_EQ(game.legal_moves().size(), 3U);
}

TEST(SpecialMoves, ASittuyinPawnCountsWithAllThatItMayBecome) {
    const std::string rules =
        "[x:sittuyin]\npromotionLimit = f:40\npromotionRegionWhite = *2 *4 *6\n"
        "queen = q\namazon = a\nchancellor = c\narchbishop = h\nbers = d\n"
        "promotionPieceTypes = qachdrnsf\n";
    const Game game(variant_from_text(rules), "7k/8/8/8/3P4/8/8/K7 w");
    EXPECT_GT(game.legal_moves().size(), 80U);
    EXPECT_THAT(refusal_of([&] { Game(game.variant(), "7k/8/PPPPPPP1/8/PPPPPPPP/8/PPPPPPPP/K7 w"); }),
                HasSubstr("more than the limit of 2048 moves"));
}

TEST(SpecialKeys, TheSearchTellsAPositionAfterAPassFromTheSameOneWithout) {
    const auto keys_of = [](const Game& game) {
        return game.visit(
            [](const auto& position) { return std::pair(position.key(), position.search_key()); });
    };
    const Game passed = game_after("janggi", "", "e2e2");
    const auto [key, search_key] = keys_of(Game(passed.variant(), passed.fen()));
    EXPECT_EQ(keys_of(passed).first, key);
    EXPECT_NE(keys_of(passed).second, search_key);
}

TEST(SpecialOptions, ThatAreOffLeaveTheRulesAsTheyWere) {
    for (const char* line : {"connectVertical = false", "connectN = false", "wallingRule = false",
                             "blastOnCapture = none", "countingRule = false", "petrifyOnCaptureTypes = none"})
        EXPECT_EQ(variant_from_text(fmt::format("[x:chess]\n{}", line))->hash(), variant("chess")->hash())
            << line;
}

TEST(Contradictions, NameBothLines) {
    for (const auto& [first, second] :
         std::vector<std::array<std::string, 2>>{{"blastOnCapture = true", "king = k"},
                                                 {"wallingRule = duck", "king = k"},
                                                 {"mutuallyImmuneTypes = k", "king = k"},
                                                 {"wallingRule = static", "pieceDrops = true"},
                                                 {"wallingRule = static", "passWhite = true"},
                                                 {"wallOrMove = true", "wallingRule = arrow"},
                                                 {"mustDrop = true", "mustCapture = true\npieceDrops = true"},
                                                 {"castlingWins = K", "castling = false"}}) {
        const std::string text = fmt::format("[x:chess]\n{}\n{}", first, second);
        EXPECT_THAT(refusal_of([&] { variant_from_text(text, "x.ini"); }),
                    testing::ContainsRegex(
                        fmt::format("^x.ini:2: {} contradicts \\w+ \\(x.ini:3\\): ", split_words(first)[0])));
    }
    EXPECT_THAT(refusal_of([] { variant_from_text("[x:crazyhouse]\nwallingRule = past", "x.ini"); }),
                HasSubstr("x.ini:2: wallingRule contradicts pieceDrops (variants/"));
}

TEST_P(SpecialSearch, WinsInOneWhereItCan) {
    int chances = 0;
    for (int number = 0; number < 200 && chances < (kSanitized ? 1 : 5); ++number) {
        // The last turn of a random game shows that there is a win, if the mover won by it.
        Random random(3, number);
        Game game(rules);
        while (!game.outcome()) game.play(random.pick(game.legal_moves()));
        Game before = played(Game(rules), game.moves().first(game.moves().size() - 1));
        const Result win = win_for(before.side_to_move());
        if (game.outcome().value().result != win) continue;
        ++chances;
        before.play(best_move(before));
        EXPECT_THAT(ending_of(before), testing::StartsWith(std::string(name_of(win)))) << game.fen();
    }
    EXPECT_GT(chances, 0);
}

TEST_P(SpecialSearch, BeatsRandomMovesWithEitherSide) {
    for (const Color side : kColors) {
        Random random(4);
        Game game(rules);
        while (!game.outcome())
            game.play(game.side_to_move() == side ? best_move(game) : random.pick(game.legal_moves()));
        EXPECT_EQ(game.outcome().value().result, win_for(side)) << game.fen();
    }
}

INSTANTIATE_TEST_SUITE_P(Each, SpecialSearch,
                         testing::Values("atomic", "duck", "amazons", "bench-fall", "ataxx", "flipello"));

}  // namespace fairylab::test
