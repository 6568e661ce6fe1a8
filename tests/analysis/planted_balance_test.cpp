#include <cmath>
#include <iostream>

#include "analysis/balance/aim.hpp"
#include "analysis/balance/verdict.hpp"
#include "analysis/improve/repair.hpp"
#include "helpers.hpp"
#include "support/random.hpp"

// Games are drawn from a known truth, and go through the same measures and comparisons as played ones.
namespace fairylab::test {
namespace {

struct PlantedGame {
    double white_wins = 0.39;
    double draws = 0.26;
    double plies = 120;
    double openings = 64;
    double tuning_luck = 0;  ///< 1 moves White's wins by 2 points, and the length and the openings by a tenth
};

BalanceSample planted_sample(const PlantedGame& truth, std::uint64_t games, Random& random) {
    constexpr std::uint64_t kReplicates = 8;
    BalanceSample sample;
    for (std::uint64_t replicate = 0; replicate < kReplicates; ++replicate) {
        const double white_wins = truth.white_wins + 0.02 * truth.tuning_luck * standard_normal(random);
        const double plies = truth.plies * (1 + 0.1 * truth.tuning_luck * standard_normal(random));
        const double openings = truth.openings * (1 + 0.1 * truth.tuning_luck * standard_normal(random));
        while (sample.games.size() < games * (replicate + 1) / kReplicates) {
            const double luck = random.fraction();
            GameFacts facts{
                luck < truth.draws                ? Result::Draw
                : luck < truth.draws + white_wins ? Result::WhiteWins
                                                  : Result::BlackWins,
                "checkmate",
                static_cast<int>(std::lround(plies * std::exp(0.4 * standard_normal(random) - 0.08)))};
            facts.legal_moves = static_cast<int>(facts.plies * (20 + 10 * random.fraction()));
            facts.lead_changes = static_cast<int>(-std::log(1 - random.fraction()));
            facts.settled_ply = static_cast<int>(facts.plies * random.fraction());
            facts.opening = random.below(std::lround(openings));
            facts.identity = random.next();
            sample.games.push_back({facts, replicate, sample.games.size()});
        }
    }
    return sample;
}

Balance planted_balance(const PlantedGame& truth, std::uint64_t games, Random& random) {
    return measure_balance({}, {.nodes = 1}, planted_sample(truth, games, random));
}

bool has_an_alarm(const Comparison& comparison) {
    return std::ranges::any_of(comparison.claims, [&](const ContenderClaims& claims) {
        const Fairness fairness = verdict_on(comparison, &claims - comparison.claims.data(), 0).fairness;
        return fairness == Fairness::FavoursWhite || fairness == Fairness::FavoursBlack ||
               std::ranges::any_of(claims.budgets.front().from_base.value_or(Claims()), &Claim::is_clear);
    });
}

double false_alarms(const PlantedGame& truth, int trials, bool knows_replicates) {
    Random random(5);
    int alarms = 0;
    for (int trial = 0; trial < trials; ++trial) {
        std::vector<Contender> equals;
        while (equals.size() < 20) {
            BalanceSample sample = planted_sample(truth, 160, random);
            for (SampledGame& game : sample.games) game.replicate *= knows_replicates ? 1 : 0;
            equals.push_back({{"equal", equals.size()}, {measure_balance({}, {.nodes = 1}, sample)}});
        }
        alarms += has_an_alarm(Comparison(equals));
    }
    std::cout << alarms << " of " << trials << " trials have a false alarm\n";
    return static_cast<double>(alarms) / trials;
}

Verdict planted_verdict(double white_wins, double draws, std::uint64_t games) {
    Random random(2);
    const Comparison comparison({{{"ours"}, {planted_balance({white_wins, draws}, games, random)}},
                                 {{.name = "chess", .family = 1, .listed = false, .is_reference = true},
                                  {planted_balance({}, games, random)}}});
    return verdict_on(comparison, 0, 0);
}

bool holds_truth(const Finding& finding, double truth) {
    return finding.estimate && finding.estimate->low <= truth && truth <= finding.estimate->high;
}

}  // namespace

TEST(PlantedBalance, TwentyEqualVariantsSeldomRaiseAnAlarm) {
    EXPECT_LE(false_alarms({}, kSanitized ? 2 : 300, true), 0.05);
}

TEST(PlantedBalance, NorDoTheyWhenTuningIsNoisy) {
    EXPECT_LE(false_alarms({.tuning_luck = 2}, kSanitized ? 2 : 300, true), 0.05);
    EXPECT_GE(false_alarms({.tuning_luck = 2}, kSanitized ? 2 : 50, false), 0.2);
}

TEST(PlantedBalance, IntervalsHoldTheTruth) {
    const int trials = kSanitized ? 20 : 600;
    for (const double luck : {0.0, 1.0}) {
        const ByMeasure<double> truth{{0.52, 0.26, 120, 25, 1 / (std::numbers::e - 1), 59.5, 6}};
        ByMeasure<int> held{};
        Random random(3);
        for (int trial = 0; trial < trials; ++trial) {
            const Balance balance = planted_balance({.tuning_luck = luck}, 400, random);
            for (const Measure measure : kMeasures)
                held[measure] += holds_truth(balance[measure], truth[measure]);
        }
        for (const Measure measure : kMeasures) {
            std::cout << name_of(measure) << ": " << 100.0 * held[measure] / trials << "%\n";
            EXPECT_GE(held[measure], (kSanitized ? 0.8 : 0.93) * trials) << name_of(measure);
        }
    }
}

// The race's games are not those of the confirmation, so its choice of three cannot bias this.
TEST(PlantedBalance, ThreeRepairsThatDoNothingAreSeldomConfirmed) {
    const int trials = kSanitized ? 20 : 400;
    Random random(9);
    const std::array<Target, 4> targets{{{Aim::Fair}, {Aim::Decisive}, {Aim::Both}, {Aim::Length, 40}}};
    std::array<int, 4> runs{};
    for (int trial = 0; trial < trials; ++trial) {
        const auto fresh = [&] {
            return planted_balance({.white_wins = 0.42, .tuning_luck = 1}, 320, random);
        };
        const Balance before = fresh();
        const std::array repairs{fresh(), fresh(), fresh()};
        for (const Target& target : targets)
            runs[index(target.aim)] += std::ranges::any_of(repairs, [&](const Balance& after) {
                return judgement_of(target, before, after, repairs.size()).is_confirmed();
            });
    }
    std::cout << testing::PrintToString(runs) << " of " << trials << " runs confirm a repair\n";
    EXPECT_THAT(runs, testing::Each(testing::Le(std::max(trials / 20, 2))));
}

TEST(PlantedBalance, ARepairMustNotMakeTheGameUnfairShallowOrEndless) {
    Random random(3);
    const auto game = [&](const PlantedGame& truth, double depth) {
        Balance balance = planted_balance(truth, 1000, random);
        balance.depth.elo = {Estimate{depth, depth - 20, depth + 20}};
        return balance;
    };
    const Balance before = game({0.2, 0.6}, 150);
    const auto judged = [&](const Balance& after) { return judgement_of({Aim::Decisive}, before, after, 3); };
    EXPECT_TRUE(judged(game({0.42, 0.2}, 145)).is_confirmed());
    for (const auto& [after, fault] : {std::pair(game({0.6, 0.2}, 150), "unfair"),
                                       {game({0.4, 0.2}, 90), "shallow"},
                                       {game({0.4, 0.2, 400}, 150), "too long"}}) {
        EXPECT_FALSE(judged(after).is_confirmed());
        EXPECT_THAT(judged(after).objection, HasSubstr(fault));
    }
}

TEST(PlantedBalance, VerdictsFollowTheirThresholds) {
    EXPECT_EQ(planted_verdict(0.39, 0.26, 1000).fairness, Fairness::Fair);
    EXPECT_EQ(planted_verdict(0.39, 0.26, 40).fairness, Fairness::Undecided);
    EXPECT_EQ(planted_verdict(0.54, 0.26, 1000).fairness, Fairness::FavoursWhite);
    EXPECT_EQ(planted_verdict(0.20, 0.26, 1000).fairness, Fairness::FavoursBlack);
    EXPECT_THAT(planted_verdict(0.20, 0.60, 1000).sentences.back(), HasSubstr("more drawish than chess"));
    EXPECT_THAT(planted_verdict(0.48, 0.04, 1000).sentences.back(), HasSubstr("more decisive than chess"));
    EXPECT_THAT(planted_verdict(0.39, 0.26, 1000).sentences.back(),
                HasSubstr("not clearly other than in chess"));
}

TEST(PlantedBalance, SharesDifferByAHundredPointsAtMost) {
    Random random(7);
    const Contender won{{"won"}, {planted_balance({.white_wins = 0.95, .draws = 0.05}, 32, random)}};
    const Contender drawn{{"drawn", 1}, {planted_balance({.white_wins = 0.05, .draws = 0.95}, 32, random)}};
    const Contender lost{{"lost", 2}, {planted_balance({.white_wins = 0, .draws = 0.05}, 32, random)}};
    const Comparison comparison({won, drawn, lost});
    const auto difference = [&](std::size_t entry, Measure measure) {
        return comparison.claims[entry].budgets[0].from_base.value()[measure].finding.estimate.value();
    };
    EXPECT_EQ(difference(1, Measure::DrawRate).high, 1);
    EXPECT_EQ(difference(2, Measure::WhiteScore).low, -1);
    EXPECT_GT(difference(2, Measure::Plies).half_width(), 1);
}

TEST(PlantedBalance, ASweepFindsItsBaseAndEachOptionsEffect) {
    Random random(4);
    std::vector<Contender> sweep;
    for (const std::string drawish : {"yes", "no"}) {
        for (const std::string idle : {"a", "b", "c"}) {
            const PlantedGame truth = drawish == "yes" ? PlantedGame{0.29, 0.46} : PlantedGame();
            sweep.push_back(
                {{drawish + idle, 0, "game", {{"drawish", drawish}, {"idle", idle}}, drawish + idle == "nob"},
                 {planted_balance(truth, 800, random)}});
        }
    }
    const Comparison comparison(sweep);
    EXPECT_EQ(comparison.claims[0].base, 4U);
    EXPECT_FALSE(comparison.claims[4].base);
    ASSERT_EQ(comparison.effects.size(), 3U);
    const OptionEffect& drawish = comparison.effects[0];
    EXPECT_EQ(drawish.pairs, 3U);
    EXPECT_EQ(drawish.budgets[0][Measure::DrawRate].direction(), 1);
    EXPECT_TRUE(holds_truth(drawish.budgets[0][Measure::DrawRate].finding, 0.2));
    EXPECT_FALSE(std::ranges::any_of(comparison.effects[1].budgets[0], &Claim::is_clear));
    // Seven measures of five differences and three effects.
    EXPECT_EQ(comparison.claim_count, 7U * (5 + 3));
}

TEST(PlantedBalance, SaysWhetherTheOrderingHoldsAcrossBudgets) {
    Random random(6);
    const auto with_draws = [&](std::size_t family, double low, double high) {
        return Contender{
            {"game", family},
            {planted_balance({0.2, low}, 800, random), planted_balance({0.2, high}, 800, random)}};
    };
    const Comparison comparison({with_draws(0, 0.3, 0.5), with_draws(1, 0.5, 0.7), with_draws(2, 0.5, 0.3),
                                 with_draws(3, 0.3, 0.7), with_draws(4, 0.3, 0.5)});
    EXPECT_EQ(comparison.claims[0].trend.value()[Measure::DrawRate].direction(), 1);
    EXPECT_EQ(comparison.claims[1].ordering(Measure::DrawRate), Ordering::Holds);
    EXPECT_EQ(comparison.claims[2].ordering(Measure::DrawRate), Ordering::Reverses);
    EXPECT_EQ(comparison.claims[3].ordering(Measure::DrawRate), Ordering::Unsure);
    EXPECT_EQ(comparison.claims[4].ordering(Measure::DrawRate), Ordering::NoDifference);
}

TEST(PlantedBalance, AGainIsSeldomConfirmedWhereThereIsNone) {
    const int trials = 400;
    Random random(8);
    // Level, where the distance from a half has its corner; and lopsided, the other way round afterwards.
    for (const double edge : {0.0, 0.1}) {
        std::array<int, 3> confirmed{};
        for (int trial = 0; trial < trials; ++trial) {
            const Balance before = planted_balance({0.37 + edge}, 200, random);
            const Balance after = planted_balance({0.37 - edge}, 200, random);
            for (const Aim aim : {Aim::Fair, Aim::Decisive, Aim::Both})
                confirmed[index(aim)] += gain(aim, before, after).estimate.value().low > 0;
        }
        EXPECT_THAT(confirmed, testing::Each(testing::Le(1 + trials / 20)));
    }
    const Balance lopsided = planted_balance({0.2, 0.5}, 2000, random);
    const Balance mended = planted_balance({0.4, 0.2}, 2000, random);
    EXPECT_TRUE(holds_truth(gain(Aim::Fair, lopsided, mended), 0.05));
    EXPECT_TRUE(holds_truth(gain(Aim::Decisive, lopsided, mended), 0.3));
    EXPECT_TRUE(holds_truth(gain(Aim::Both, lopsided, mended), 0.4));
}

TEST(PlantedBalance, TheGradeGoesByTheDecidedGames) {
    Random random(1);
    const auto verdict_of = [&](const PlantedGame& truth, std::uint64_t games) {
        return graded_verdict_on(Comparison({{{"game"}, {planted_balance(truth, games, random)}}}), 0, 0);
    };
    // White wins four decided games in five, and yet scores only 56%.
    const GradedVerdict drawish = verdict_of({.white_wins = 0.16, .draws = 0.8}, 4000);
    EXPECT_EQ(drawish.fairness, Fairness::Fair);
    EXPECT_EQ(drawish.grade, Grade::Unfair);
    EXPECT_NEAR(planted_balance({.white_wins = 0.16, .draws = 0.8}, 8000, random).edge.estimate.value().value,
                0.6, 0.05);

    const GradedVerdict leaning = verdict_of({.white_wins = 0.3, .draws = 0.26}, 1200);
    EXPECT_EQ(leaning.grade, Grade::Edge);
    EXPECT_EQ(leaning.favoured, Color::Black);
    EXPECT_EQ(verdict_of({.white_wins = 0.407}, 8000).grade, Grade::SlightEdge);
    EXPECT_EQ(verdict_of({.white_wins = 0.37}, 2000).grade, Grade::Even);
    EXPECT_EQ(verdict_of({.white_wins = 0.37}, 40).grade, Grade::Unclear);
    EXPECT_THAT(verdict_of({.white_wins = 0, .draws = 1}, 40).sentences.at(0),
                HasSubstr("too few games were decided"));
}

TEST(PlantedBalance, AnEdgeNoLargerThanTheReferencesIsNotUnfair) {
    Random random(1);
    const PlantedGame drawish{.white_wins = 0.15, .draws = 0.8};
    const auto beside = [&](const PlantedGame& reference) {
        const Standing standing{.name = "chess", .family = 1, .listed = false, .is_reference = true};
        return graded_verdict_on(Comparison({{{"game"}, {planted_balance(drawish, 4000, random)}},
                                             {standing, {planted_balance(reference, 4000, random)}}}),
                                 0, 0);
    };
    EXPECT_EQ(beside({.white_wins = 0.155, .draws = 0.8}).grade, Grade::Edge);
    const GradedVerdict larger = beside({});
    EXPECT_EQ(larger.grade, Grade::Unfair);
    EXPECT_THAT(larger.sentences.at(1), HasSubstr("a larger edge than in chess"));
}

}  // namespace fairylab::test
