#include <set>

#include "engine/eval/default_weights.hpp"
#include "engine/search/bench.hpp"
#include "engine/search/searcher.hpp"
#include "engine/variant/options.hpp"
#include "helpers.hpp"

namespace fairylab::test {
namespace {

/// Where the piece on a square can go.
std::string moves_from(const Game& game, std::string_view square) {
    std::set<std::string> moves;
    for (const Move move : game.legal_moves()) {
        if (!move.drops() && game.coord(move.from()).name() == square)
            moves.insert(to_uci(game, move).substr(square.size()));
    }
    return join(moves, " ");
}

Game with_piece(std::string_view betza, std::string_view fen) {
    return Game(variant_from_text(fmt::format("[x:chess]\ncustomPiece1 = x:{}\nstartFen = {}", betza, fen)));
}

bool can_play(const Game& game, const std::string& text) {
    return std::ranges::any_of(game.legal_moves(), [&](Move move) { return to_uci(game, move) == text; });
}

std::string best_move_in(const Game& game) {
    const auto searcher = Searcher::create(prior_weights(game.variant()), 1 << 18);
    return to_uci(game, searcher->search(game, {.limits = {.nodes = 5000}}).best_move());
}

std::string times(int count, const std::string& moves) {
    return join(std::vector(count, moves), " ");
}

}  // namespace

// Fairy-Stockfish cannot play these, so the catalogue has no count for them.
TEST(GeneralMoves, AreBlockedAsTheirWaysSay) {
    EXPECT_EQ(moves_from(with_piece("DD", "7k/8/3p4/3P4/3X1P2/8/8/K7 w"), "d4"), "b4 d2 d6");
    EXPECT_EQ(moves_from(with_piece("fnC", "7k/8/3P4/8/3X4/8/8/K7 w"), "d4"), "");
    EXPECT_EQ(moves_from(with_piece("fnC", "7k/8/4P3/8/3X4/8/8/K7 w"), "d4"), "c7 e7");
    EXPECT_EQ(moves_from(with_piece("t[FR]", "7k/4p3/8/2P3P1/3X4/2P1p3/8/K7 w"), "d4"), "e3 e5 e6 e7 f5");
    EXPECT_EQ(moves_from(with_piece("pNN", "7k/8/8/8/8/1P6/8/X6K w"), "a1"), "c5 d7");
}

TEST(GeneralMoves, AStarLimitsEachPieceOnAFileByItself) {
    const Game game(BenchPlan().catalogue.find("bench-beyond"), "4k3/8/8/8/8/8/P7/1N2K3[NP] w");
    for (const char* move : {"N@a4", "P@b4"}) EXPECT_TRUE(can_play(game, move)) << move;
    for (const char* move : {"N@b4", "P@a4"}) EXPECT_FALSE(can_play(game, move)) << move;
}

TEST(GeneralMoves, ABentRiderPinsAtItsBendAndAlongItsRide) {
    EXPECT_EQ(moves_from(with_piece("t[FR]", "3x3k/4R3/8/8/8/8/8/4K3 w"), "e7"), "e2 e3 e4 e5 e6");
    EXPECT_EQ(moves_from(with_piece("t[FR]", "3x3k/8/8/8/4N3/8/8/4K3 w"), "e4"), "");
}

TEST(GeneralMoves, NoPieceMayBecomeTheScreenOfACannonsCheck) {
    const Game game = game_after("xiangqi", "3kc4/9/9/9/9/9/R8/9/9/4K4 w");
    EXPECT_FALSE(can_play(game, "a4e4"));
    EXPECT_TRUE(can_play(game, "a4f4"));
}

TEST(GeneralMoves, CastlingMayNotUncoverACheck) {
    const Game game = game_after("crazyhouse", "4k3/8/8/8/8/8/8/rR2K3[] w Q");
    EXPECT_EQ(std::ranges::count(game.legal_moves(), MoveKind::Castling, &Move::kind), 0);
}

TEST(GeneralMoves, AKingsFirstLeapCannotBeTakenEnPassant) {
    Game game(variant_from_text(
        "[x:chess]\nking = k:KimfD\ndoubleStepRegionWhite = *1 *2\nstartFen = 4k3/8/8/8/8/3p4/8/R3K3 w"));
    game.play(parse_uci(game, "e1e3"));
    EXPECT_EQ(moves_from(game, "d3"), "d2");
}

TEST(GeneralMoves, AKingDoesNotCastleOutOfItsRegion) {
    const Game game(variant_from_text(
        "[x:chess]\nmobilityRegionWhiteKing = c1 d1 e1 f1\nstartFen = 4k3/8/8/8/8/8/8/R3K2R w KQ"));
    EXPECT_EQ(moves_from(game, "e1"), "c1 d1 f1");
}

TEST(GeneralMoves, InitialRidesCountTowardsTheLimitOfMoves) {
    EXPECT_THAT(refusal_of([] {
                    variant_from_text(
                        "[x:grand]\ncustomPiece1 = x:imQ\npawnTypes = x\nstartFen = "
                        "k9/10/10/10/10/10/10/XXXXXXXXXX/10/K9");
                }),
                HasSubstr("limit of 2048 moves"));
}

TEST(Drops, ACapturedPieceGoesToHandAsItBegan) {
    EXPECT_EQ(game_after("crazyhouse", "r3k3/1P6/8/8/8/8/8/4K3[] w", "b7b8q a8b8").fen(),
              "1r2k3/8/8/8/8/8/8/4K3[p] w - - 0 2");
    EXPECT_EQ(game_after("loop", "r3k3/1P6/8/8/8/8/8/4K3[] w", "b7b8q a8b8").fen(),
              "1r2k3/8/8/8/8/8/8/4K3[q] w - - 0 2");
    EXPECT_EQ(game_after("minishogi", "k+R3/5/5/5/4K[] b", "a5b5").fen(), "1k3/5/5/5/4K[r] w - - 0 2");
}

TEST(Endings, OfEachRule) {
    for (const auto& [name, fen, moves, expected] : std::vector<std::array<std::string, 4>>{
             {"3check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3", "a1a8", "1-0 check-count"},
             {"3check", "4k3/8/8/8/8/8/8/N3K3 w - - 1+3", "", "goes on"},
             {"kingofthehill", "4k3/8/8/8/8/4K3/8/8 w", "", "goes on"},
             {"kingofthehill", "4k3/8/8/8/8/4K3/8/8 w", "e3e4", "1-0 flag"},
             {"racingkings", "8/k6K/8/8/8/8/8/8 w", "h7h8", "goes on"},
             {"racingkings", "8/k6K/8/8/8/8/8/8 w", "h7h8 a7a8", "1/2-1/2 flag"},
             {"racingkings", "8/7K/k7/8/8/8/8/8 w", "h7h8", "1-0 flag"},
             {"antichess", "8/8/8/8/8/8/p7/R7 w", "a1a2", "0-1 extinction"},
             {"extinction", "4k3/8/8/8/8/8/8/4K3 w", "", "1-0 extinction"},
             {"shatranj", "4k3/8/8/8/8/8/r7/R3K3 w", "a1a2 e8e7", "1-0 extinction"},
             {"shatranj", "8/8/8/8/8/1k6/r7/R3K3 w", "a1a2", "goes on"},
             {"shatranj", "8/8/8/8/8/1k6/r7/R3K3 w", "a1a2 b3a2", "1/2-1/2 insufficient-material"},
             {"misere", "7k/8/6K1/8/8/8/8/R7 w", "a1a8", "0-1 checkmate"},
             {"suicide", "8/8/8/8/p7/P7/P7/8 w", "", "0-1 stalemate"},

             {"minishogi", "k1G2/5/1K3/5/5[P] w", "P@a4", "0-1 pawn-drop-mate"},
             {"minishogi", "k1G2/5/PK3/5/5[] w", "a3a4", "1-0 checkmate"},
             {"crazyhouse", "4k3/8/8/8/8/8/8/4K3[N] w", "", "goes on"},
             {"nightrider", "4k3/8/8/8/8/8/8/2B1K3 w", "", "1/2-1/2 insufficient-material"}}) {
        EXPECT_EQ(ending_of(game_after(name, fen, moves)), expected) << name << ' ' << fen << ' ' << moves;
    }
}

TEST(Endings, TheSideThatChecksThroughoutLosesAtTheThirdRepetition) {
    const std::string fen = "k8/9/9/9/9/9/9/1R7/8K w";
    const std::string checks = "b2a2 a9b9 a2b2 b9a9";
    EXPECT_EQ(ending_of(game_after("classic-average", fen, times(2, checks))), "1/2-1/2 repetition");
    EXPECT_EQ(ending_of(game_after("classic-average-no-perpetual", fen, checks)), "goes on");
    EXPECT_EQ(ending_of(game_after("classic-average-no-perpetual", fen, times(2, checks))),
              "0-1 perpetual-check");
    EXPECT_EQ(ending_of(game_after("classic-average-no-perpetual", fen, "b2c2 a9a8 c2b2 a8a9 " + checks)),
              "1/2-1/2 repetition");
}

TEST(Endings, ARepetitionInMinishogiLosesForWhiteWhoeverMakesIt) {
    EXPECT_EQ(ending_of(game_after("minishogi", "k4/5/5/5/4K[] w", times(3, "e1e2 a5a4 e2e1 a4a5"))),
              "0-1 repetition");
    EXPECT_EQ(ending_of(game_after("minishogi", "k4/5/5/5/4K[] b", times(3, "a5a4 e1e2 a4a5 e2e1"))),
              "0-1 repetition");
}

TEST(GeneralSearch, PlaysForEachGoal) {
    EXPECT_EQ(best_move_in(game_after("crazyhouse", "6rk/6pp/8/8/8/8/8/4K3[N] w")), "N@f7");
    EXPECT_EQ(best_move_in(game_after("kingofthehill", "q3k3/8/8/8/8/2K5/8/8 w")), "c3d4");

    EXPECT_THAT(best_move_in(game_after("3check", "4k3/q2p4/4p3/1N6/8/8/8/5K2 w - - 1+3")),
                testing::AnyOf("b5c7", "b5d6"));
    EXPECT_NE(best_move_in(game_after("minishogi", "k1G2/5/1K3/5/5[P] w")), "P@a4");
    // One more check would be the third time round.

    const std::string fen = "k6rr/9/9/9/9/9/9/1R7/4K4 w";
    EXPECT_NE(best_move_in(game_after("classic-average-no-perpetual", fen, "b2a2 a9b9 a2b2 b9a9 b2a2 a9b9")),
              "a2b2");
}

TEST(PlainGames, AreThoseWithNoGeneralRule) {
    for (const char* name : {"perfect-chess", "classic-average", "fischerandom", "torpedo", "gothic"})
        EXPECT_TRUE(is_plain(variant(name)->rules())) << name;
    for (const char* name : {"knightmate", "nightrider", "georgian", "grand", "pocketknight"})
        EXPECT_FALSE(is_plain(variant(name)->rules())) << name;
}

/// A count for a flag that is not there changes nothing, but that the game is no longer plain.
TEST(PlainGames, CountAlikeWithAnIdleRule) {
    for (const VariantPtr& plain : plain_variants()) {
        Rules rules = plain->rules();
        rules.flag.count = 2;
        const auto general = std::make_shared<const Variant>(rules);
        ASSERT_FALSE(is_plain(rules));
        for_random_positions(plain, 2, [&](const Game& game) {
            const Game twin(general, game.fen());
            EXPECT_EQ(twin.fen(), game.fen());
            EXPECT_EQ(twin.perft(kSanitized ? 1 : 2), game.perft(kSanitized ? 1 : 2)) << game.fen();
            EXPECT_EQ(twin.outcome_of_position(), game.outcome_of_position());
        });
    }
}

}  // namespace fairylab::test
