#include "analysis/balance/facts.hpp"
#include "analysis/balance/shipped_reference.hpp"
#include "engine/edit/armies.hpp"
#include "engine/search/score.hpp"
#include "helpers.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

Json balance_of(const Scratch& scratch, const std::string& arguments) {
    EXPECT_EQ(run("selfplay --nodes 100 -o " + scratch / "log " + arguments).status, 0);
    return parse_json(run("balance --json " + scratch / "log").out)["variants"][0];
}

std::string chess_from(const std::string& board) {
    return fmt::format("[mine:chess]\nstartFen = {} w - - 0 1\n", board);
}

/// With untuned weights, so that it is quick.
Json played_balance(const std::string& definition, const std::string& flags) {
    const Scratch scratch;
    const Ran ran = run(fmt::format("balance {} --weights default --reference none --json -o {} {}",
                                    scratch.with("mine.ini", definition), scratch / "out", flags));
    EXPECT_EQ(ran.status, 0) << ran.err;
    return parse_json(ran.out)["variants"][0];
}

std::string faults_of(const std::string& definition, int games = 4) {
    return compact_text(played_balance(definition, fmt::format("--nodes 50 --games {}", games))["faults"]);
}

}  // namespace

TEST(Facts, AreThoseOfAKnownGame) {
    GameRecord record;
    record.result = Result::BlackWins;
    record.start_fen = variant("chess")->rules().start_fen;
    // For White: ahead, then near level, then behind twice. It has 20, 20, 19 and 30 moves.
    record.plies = {{"", "f2f3", 150}, {"", "e7e5", 50}, {"", "g2g4", -300}, {"", "d8h4", kWin - 1}};
    const GameFacts facts = facts_of(variant("chess"), record);
    EXPECT_EQ(facts.plies, 4);
    EXPECT_EQ(facts.legal_moves, 89);
    EXPECT_EQ(facts.lead_changes, 1);
    EXPECT_EQ(facts.settled_ply, 2);
    EXPECT_THAT(facts.moves_by_type, testing::ElementsAre(0, 0, 0, 3, 1, 0));
}

TEST(Armies, AreUnequalIfMenOrRightsDiffer) {
    for (const char* name :
         {"chess", "capablanca", "perfect-chess", "classic-average", "skirmish", "promoters"})
        EXPECT_TRUE(has_equal_armies(variant(name)->rules())) << name;
    // Its one-sided pieces stand on the same files, but face opposite ways.
    EXPECT_FALSE(has_equal_armies(variant("oddments")->rules()));
    for (const std::string option : {"promotionPieceTypesBlack = n", "promotionRegionWhite = *7 *8",
                                     "startFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1"})
        EXPECT_FALSE(has_equal_armies(variant_from_text("[mine:chess]\n" + option)->rules())) << option;
}

TEST(Balance, KnightOddsAreUnfairWhicheverColourGivesThem) {
    const std::string flags = kSanitized ? "--nodes 50 --games 30" : "--nodes 300 --games 100";
    const Json white = played_balance(chess_from("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR"), flags);
    const Json black = played_balance(chess_from("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"), flags);
    EXPECT_EQ(white["swapped_games"], white["games"]);
    EXPECT_LT(white["white_army_score"]["high"], 0.5);
    EXPECT_GT(black["white_army_score"]["low"], 0.5);
    EXPECT_NEAR(white["first_mover_score"]["value"], 0.5, 0.15);
    if (kSanitized) return;
    EXPECT_EQ(white["fairness"], "favours-black");
    EXPECT_EQ(black["fairness"], "favours-white");
    EXPECT_THAT(black["verdict"].get<std::string>(), HasSubstr("Unfair: it favours White"));
}

TEST(Balance, FindsFaultsInTheArray) {
    EXPECT_EQ(faults_of("[mine:chess]"), "[]");
    // The flaw for which Capablanca's array is known.
    const Json capablanca = played_balance("[mine:capablanca]", "--nodes 50 --games 4");
    EXPECT_THAT(compact_text(capablanca["notes"]), HasSubstr("nothing defends the Pawn on i2, i7"));
    EXPECT_THAT(capablanca["faults"], testing::IsEmpty());
    EXPECT_THAT(faults_of(chess_from("rnbqkbnr/1ppppppp/8/8/8/8/1PPPPPPP/RNBQKBNR")),
                HasSubstr("offers White a capture: Rxa8"));
    const Json forced =
        played_balance(chess_from("6rk/6pp/8/6N1/8/8/PPPPPPPP/RNBQKB1R"), "--nodes 50 --games 30");
    EXPECT_EQ(forced["faults"][0]["text"], "White has a forced win by move 1, beginning with Nf7#");
    EXPECT_EQ(forced["fairness"], "favours-white");
}

TEST(Balance, FindsFaultsInTheGames) {
    EXPECT_THAT(faults_of("[mine:chess]\nimmobile = b", 30), HasSubstr("the Immobile hardly ever moves"));
    EXPECT_THAT(faults_of("[mine:chess]\nnMoveRule = 3\nassumedRules = nMoveRule", 20),
                HasSubstr("end by the move limit, under a rule that is only assumed"));
    EXPECT_THAT(faults_of(chess_from("4k3/pppppppp/8/8/8/8/PPPPPPPP/QQQQKQQQ"), 30),
                HasSubstr("are won within 10 moves"));
}

TEST(Balance, PutsChessBesideAVariantAndReusesItsGames) {
    const Scratch scratch;
    const std::string flags = " --weights default --nodes 30,60 --games 6 -o " + scratch / "out";
    const Ran first = run("balance perfect-chess" + flags);
    EXPECT_THAT(first.out, testing::ContainsRegex("perfect-chess +chess"));
    EXPECT_THAT(first.out, HasSubstr("perfect-chess at 60 nodes, less at 30"));
    EXPECT_THAT(first.err, HasSubstr("24 games in"));
    const Ran second = run("balance chess perfect --json" + flags);
    EXPECT_THAT(second.err, testing::Not(HasSubstr("games in")));
    const Json answer = parse_json(second.out);
    EXPECT_EQ(answer["variants"].size(), 4U);
    EXPECT_EQ(answer["differences"][1]["entry"], 3);
    EXPECT_EQ(answer["differences"][1]["base"], 1);
    EXPECT_EQ(answer["reference"][1]["plies"], answer["variants"][1]["plies"]);
}

TEST(Balance, TheShippedChessIsWhatTheEnginePlays) {
    if (kSanitized) GTEST_SKIP() << "it takes a thousand games";
    const Json played = played_balance("[mine:chess]", "--nodes 125 --games 1000 --seed 2");
    const std::array<Balance, 1> budget{{{"", {.nodes = 125}}}};
    const Balance shipped = shipped_reference(budget).budgets.at(0);
    EXPECT_NEAR(played["draw_rate"]["value"], shipped[Measure::DrawRate].estimate.value().value, 0.04);
    EXPECT_NEAR(played["edge"]["value"], shipped.edge.estimate.value().value, 0.12);
    // Twice the search wins in chess.
    EXPECT_GT(played["depth"]["low"], 30);
}

TEST(Balance, QueenOddsAreSeen) {
    const Scratch scratch;
    const std::string odds = scratch.with(
        "odds.ini", "[odds:chess]\nstartFen = rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1");
    const Json balance = balance_of(scratch, odds + " --purpose balance --games 24");
    EXPECT_LT(balance["white_score"]["high"], 0.5);
    EXPECT_TRUE(balance["warnings"].empty());
}

TEST(Balance, OneGameRepeatedGivesNoInterval) {
    const Json balance = balance_of(Scratch(), "chess --opening-plies 0 --no-adjudication --games 10");
    EXPECT_EQ(balance["games"], 10);
    EXPECT_EQ(balance["distinct_games"], 1);
    EXPECT_TRUE(balance["white_score"].is_null());
}

TEST(Balance, WarnsOfTuningGamesAndCountsAssumedRules) {
    const Json balance = balance_of(Scratch(), "classic-average --games 6 --no-adjudication");
    EXPECT_THAT(balance["warnings"][0].get<std::string>(), HasSubstr("start with random moves"));
    EXPECT_EQ(balance["assumed_rules"][0]["option"], "nFoldRule");
    EXPECT_EQ(balance["assumed_rules"][0]["games_decided"], balance["endings"].value("repetition", 0));
}

}  // namespace fairylab::test
