#include "selfplay/runs/match.hpp"

#include "helpers.hpp"
#include "selfplay/runs/adjudicator.hpp"
#include "stats/elo.hpp"
#include "support/json.hpp"

namespace fairylab::test {

TEST(Match, TheVerdictNamesTheStrongerSide) {
    EXPECT_THAT(verdict(estimate_elo(std::vector<std::uint64_t>{30, 10, 60}), "A", "B"),
                HasSubstr("A is 108 Elo stronger than B"));
    EXPECT_THAT(verdict(estimate_elo(std::vector<std::uint64_t>{60, 10, 30}), "A", "B"),
                HasSubstr("A is 108 Elo weaker than B"));
}

TEST(Match, EqualPlayersSplitEveryPair) {
    const Json result =
        parse_json(run("match perfect --engine builtin --engine builtin --nodes 60 --games 12 --json").out);
    EXPECT_EQ(result["pairs"], Json({0, 0, 6, 0, 0}));
    EXPECT_EQ(result["elo"]["value"], 0);
}

TEST(Match, APlayerThatKnowsNoValuesLosesWithBothColors) {
    const VariantPtr chess = variant("chess");
    RunSettings settings(
        Purpose::Match, chess,
        {builtin_player("blind", Weights(chess)), builtin_player("prior", prior_weights(chess))});
    settings.pace.nodes = 200;
    Monitor monitor;
    const MatchScore score = play_match(settings, {16}, monitor);
    EXPECT_GE(score.losses(), 14U);
    EXPECT_LT(score.elo().estimate.value().high, 0);

    const Sprt sprt{0, 100};
    const MatchScore stopped = play_match(settings, {1000}, monitor, {sprt});
    EXPECT_EQ(sprt.decision(stopped.pairs()), Sprt::Decision::Lower);
    EXPECT_LT(stopped.games(), 100U);
    EXPECT_EQ(stopped.games() % 2, 0U);
}

TEST(Match, OneOpeningGivesNoInterval) {
    const Json result = parse_json(
        run("match chess --engine builtin --engine builtin --nodes 60 --games 8 --opening-plies 0 --json")
            .out);
    EXPECT_TRUE(result["elo"].is_null());
    EXPECT_THAT(text_field(result, "elo_reason"), HasSubstr("two independent openings"));
}

TEST(Match, ResumesFromItsLog) {
    const Scratch scratch;
    const std::string call =
        "match chess --engine builtin,option.null_move_depth=99 --engine builtin --nodes 150 --json";
    ASSERT_EQ(run(call + " --games 4 -o " + scratch / "a").status, 0);
    EXPECT_EQ(run(call + " --games 8 -o " + scratch / "a").out, run(call + " --games 8").out);
}

TEST(Adjudicator, WaitsForAnUnbrokenRunOfScores) {
    const Game game = game_after("chess", "");
    Adjudicator adjudicator;
    for (const int score : {-2000, -2000, -2000, -900, -2000, -2000, -2000, -2000, -2000})
        EXPECT_FALSE(adjudicator.observe(game, score));
    EXPECT_EQ(adjudicator.observe(game, -2000), Result::BlackWins);
}

}  // namespace fairylab::test
