#include <set>

#include "engine/search/exchange.hpp"
#include "helpers.hpp"

namespace fairylab::test {
namespace {

std::unique_ptr<Searcher> searcher_for(const Game& game) {
    return Searcher::create(prior_weights(game.variant()), 1 << 20);
}

/// The move and its score.
std::pair<std::string, int> choice(const Game& game) {
    const SearchReport report = searcher_for(game)->search(game, {.limits = {.nodes = 100'000}});
    return {to_uci(game, report.best_move()), report.score()};
}

/// By trying every move.
bool wins_by_force(const Game& game, Color side, int plies) {
    if (const auto outcome = game.outcome()) return outcome->result == win_for(side);
    if (plies == 0) return false;
    const auto wins = [&](Move move) {
        return wins_by_force(played(game, std::array{move}), side, plies - 1);
    };
    return game.side_to_move() == side ? std::ranges::any_of(game.legal_moves(), wins)
                                       : std::ranges::all_of(game.legal_moves(), wins);
}

/// The most that the move is said to win, with round piece values.
int exchange_gain(std::string_view name, std::string_view fen, std::string_view text) {
    const Game game = game_after(name, fen);
    Weights weights(game.variant());
    for (const auto& [letter, value] :
         std::map<char, int>{{'p', 100}, {'a', 250}, {'n', 300}, {'b', 300}, {'r', 500}, {'q', 900}}) {
        if (const auto type = game.rules().type_with_letter(letter))
            weights[weights.layout().pieces[*type].material()] = {value, value};
    }
    return game.visit([&](const auto& position) {
        const Exchange exchange(position.tables(), weights);
        int gain = -2000;
        while (exchange.wins_at_least(position, parse_uci(game, text), gain + 1)) ++gain;
        return gain;
    });
}

}  // namespace

TEST(Search, FindsMatesAtTheirTrueDistance) {
    EXPECT_EQ(choice(game_after("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w")).second, kWin - 3);
    EXPECT_EQ(choice(game_after("chess", "r5k1/5ppp/8/8/8/8/3R4/3R2K1 w")),
              std::pair(std::string("d2d8"), kWin - 3));
    EXPECT_EQ(choice(game_after("perfect-chess", "7k/8/8/8/8/8/6G1/K7 w")).second, kWin - 1);
}

TEST(Search, PlaysForWhatStalemateIsWorth) {
    EXPECT_THAT(choice(game_after("classic-average", "k8/9/1K7/9/1N7/9/9/9/9 w")),
                testing::Pair(testing::AnyOf("b5c7", "b5a7"), kWin - 1));
    EXPECT_NE(choice(game_after("torpedoes", "7k/5K2/8/6P1/8/8/8/8 w")).first, "g5g6");
}

TEST(Search, SavesALostGameByRepetitionOrTheMoveLimit) {
    EXPECT_EQ(choice(game_after("chess", "q5k1/r7/8/8/8/8/8/6K1 b", "g8h8 g1f1 h8g8 f1g1 g8h8 g1f1 h8g8")),
              std::pair(std::string("f1g1"), 0));
    EXPECT_EQ(choice(game_after("chess", "q5k1/r7/8/8/8/8/8/6K1 w - - 99 80")).second, 0);
}

TEST(Search, KeepsItsLimitOnABoardOfEndlessCaptures) {
    for (const char* fen : {"qqqqkqqq/qqqqqqqq/qqqqqqqq/8/8/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w",
                            "gggrkrgg/gggnnngg/8/8/8/8/GGGNNNGG/GGGRKRGG w"}) {
        const Game game = game_after(fen[0] == 'q' ? "chess" : "perfect-chess", fen);
        for (const std::uint64_t nodes : {1, 20, 5000}) {
            const SearchReport report = searcher_for(game)->search(game, {.limits = {.nodes = nodes}});
            EXPECT_EQ(report.nodes, nodes);
            EXPECT_THAT(game.legal_moves(), testing::Contains(report.best_move()));
        }
    }
}

TEST(Search, SeesAKingWalkToItsGoal) {
    const Game game(Catalogue().find_name_or_file(case_file("flag-walk.ini")));
    const SearchReport report = searcher_for(game)->search(game, {.limits = {.nodes = 20'000}});
    EXPECT_EQ(to_uci(game, report.best_move()), "e4e3");
    EXPECT_EQ(report.score(), kWin - 5);
}

TEST(Search, OverlooksNoShortWinOfAnyKind) {
    for (const char* name : {"kingofthehill", "3check", "extinction", "breakthrough", "dobutsu", "kinglet"}) {
        int wins = 0;
        const auto searcher = searcher_for(Game(variant(name)));
        for_random_positions(variant(name), 8, [&](const Game& game) {
            if (wins >= (kSanitized ? 1 : 25) || !wins_by_force(game, game.side_to_move(), 3)) return;
            ++wins;
            EXPECT_GE(searcher->search(game, {.limits = {.depth = 16}}).score(), kWin - 3) << game.fen();
        });
        EXPECT_GT(wins, 0) << name;
    }
}

TEST(Search, SeesThatAPromotionCanLeaveADeadPosition) {
    const Game game = game_after("chess", "8/4P1k1/8/8/8/8/8/K7 w");
    EXPECT_EQ(searcher_for(game)
                  ->search(game, {.limits = {.depth = 4}, .only_moves = {parse_uci(game, "e7e8b")}})
                  .score(),
              0);
}

TEST(Search, MatesABareKing) {
    for (const auto& [name, fen] : std::map<std::string, std::string>{
             {"chess", "8/8/8/4k3/8/8/8/R3K3 w"}, {"classic-average", "9/9/9/9/4k4/9/9/9/R3K4 w"}}) {
        Game game = game_after(name, fen);
        const auto searcher = searcher_for(game);
        while (!game.outcome()) game.play(searcher->search(game, {.limits = {.nodes = 10'000}}).best_move());
        EXPECT_EQ(game.outcome().value().result, Result::WhiteWins) << name;
    }
}

TEST(Search, FindsAMateWithAnyParameterAtEitherEndOfItsRange) {
    const Game game = game_after("chess", "r5k1/5ppp/8/8/8/8/3R4/3R2K1 w");
    const Weights weights = prior_weights(game.variant());
    for (const SearchParameter& parameter : search_parameters()) {
        for (const int value : {parameter.lowest, parameter.highest}) {
            SearchParameters parameters;
            parameters.*parameter.member = value;
            const auto searcher = Searcher::create(weights, 1 << 16, parameters);
            EXPECT_EQ(searcher->search(game, {.limits = {.nodes = 2000}}).score(), kWin - 3)
                << parameter.name;
        }
    }
}

TEST(Search, KeepsToItsNodesAndRepeatsItselfAfterClear) {
    for (const VariantPtr& rules : sample_variants()) {
        const Game game(rules);
        const auto searcher = searcher_for(game);
        const SearchReport first = searcher->search(game, {.limits = {.nodes = 3000}});
        searcher->clear();
        const SearchReport second = searcher->search(game, {.limits = {.nodes = 3000}});
        EXPECT_EQ(first.nodes, 3000U);
        EXPECT_EQ(first.lines.front().moves, second.lines.front().moves);
        EXPECT_EQ(first.score(), second.score());
    }
}

TEST(Search, ForgetsEveryEarlierSearchOnClear) {
    const Weights weights = prior_weights(variant("perfect-chess"));
    const auto used = Searcher::create(weights, 1 << 16);
    // A shallow search after a deeper one of the same position is the likeliest to meet its leavings.
    for_random_positions(weights.variant(), kSanitized ? 1 : 4, [&](const Game& game) {
        if (game.moves().size() > 60) return;
        used->search(game, {.limits = {.depth = 5}});
        used->clear();
        const SearchRequest request{.limits = {.depth = 1}};
        EXPECT_EQ(used->search(game, request).nodes,
                  Searcher::create(weights, 1 << 16)->search(game, request).nodes)
            << game.fen();
    });
}

TEST(Search, GivesLegalLinesInAnyPosition) {
    for (const VariantPtr& rules : sample_variants()) {
        const auto searcher = searcher_for(Game(rules));
        for_random_positions(rules, 1, [&](const Game& game) {
            for (const SearchLine& line :
                 searcher->search(game, {.limits = {.nodes = 300}, .lines = 2}).lines) {
                Game after = game;
                for (const Move move : line.moves) {
                    ASSERT_EQ(std::ranges::count(after.legal_moves(), move), 1) << game.fen();
                    after.play(move);
                }
            }
        });
    }
}

TEST(Search, NoiseVariesTheMoveButNeverThrowsAPieceAway) {
    const Game start = game_after("chess", "");
    const Game hanging_queen = game_after("chess", "", "e2e4 e7e5 g1f3 d8h4");
    const auto searcher = searcher_for(start);
    std::set<std::string> first_moves;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const SearchRequest request{.limits = {.nodes = 1000}, .noise = 60, .noise_seed = seed};
        first_moves.insert(to_uci(start, searcher->search(start, request).best_move()));
        EXPECT_EQ(to_uci(hanging_queen, searcher->search(hanging_queen, request).best_move()), "f3h4");
    }
    EXPECT_GE(first_moves.size(), 4U);
}

TEST(Exchange, KnownValues) {
    EXPECT_EQ(exchange_gain("chess", "4k3/8/8/3p4/8/8/8/3RK3 w", "d1d5"), 100);
    EXPECT_EQ(exchange_gain("chess", "4k3/8/4p3/3p4/8/8/8/3RK3 w", "d1d5"), -400);
    EXPECT_EQ(exchange_gain("chess", "3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2d5"), 100);
    EXPECT_EQ(exchange_gain("chess", "1k1r3q/1ppn3p/p4b2/4p3/8/P2N2P1/1PP1R1BP/2K1Q3 w", "d3e5"), -200);
    // The king cannot take back while the queen stands behind the rook.
    EXPECT_EQ(exchange_gain("chess", "4k3/3p4/8/8/8/8/3R4/3QK3 w", "d2d7"), 100);
    // An advisor defends from two squares away, and not from three.
    EXPECT_EQ(exchange_gain("classic-average", "k8/9/6a2/9/4p4/9/9/9/K3R4 w", "e1e5"), -400);
    EXPECT_EQ(exchange_gain("classic-average", "k8/7a1/9/9/4p4/9/9/9/K3R4 w", "e1e5"), 100);
}

}  // namespace fairylab::test
