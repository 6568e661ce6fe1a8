#include <cmath>

#include "helpers.hpp"
#include "stats/elo.hpp"
#include "stats/grouped_mean.hpp"
#include "stats/logistic.hpp"
#include "stats/random_effects.hpp"
#include "stats/sprt.hpp"
#include "stats/spsa.hpp"
#include "support/random.hpp"

namespace fairylab::test {
namespace {

Estimate elo_of(const std::vector<std::uint64_t>& counts) {
    return estimate_elo(counts).estimate.value();
}

void expect_elo(const std::vector<std::uint64_t>& counts, double value, double margin) {
    const Estimate elo = elo_of(counts);
    EXPECT_NEAR(elo.value, value, 0.01);
    EXPECT_NEAR((elo.high - elo.low) / 2, margin, 0.01);
}

}  // namespace

/// Mock players that lose 3 Elo for each squared step from the optimum, and draw a fifth of their games.
TEST(Spsa, FindsAPlantedOptimumThroughTheNoiseOfGames) {
    const std::vector<Spsa::Axis> axes{
        {100, 0, 1000, 20}, {9000, 0, 30'000, 1000}, {9, 0, 20, 1}, {-50, -99, 0, 10}, {30, 0, 99, 10}};
    const std::vector<int> optimum{180, 5000, 5, -50, -20};
    const auto elo = [&](const std::vector<int>& values) {
        double loss = 0;
        for (std::size_t i = 0; i < axes.size(); ++i)
            loss += 3 * std::pow(double(values[i] - optimum[i]) / axes[i].step, 2);
        return -loss;
    };
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
        Spsa spsa(axes, seed);
        Random random(seed, 1'000'000);
        while (spsa.state().trials < 6400) {
            std::vector<int> results(32);
            for (std::size_t i = 0; i < results.size(); ++i) {
                const auto [plus, minus] = spsa.trial(i);
                const double score = 1 / (1 + std::pow(10, (elo(minus) - elo(plus)) / 400));
                for (const double luck : {random.fraction(), random.fraction()})
                    results[i] += (luck < score - 0.1) - (luck > score + 0.1);
            }
            spsa.learn(results);
        }
        // The last axis has its optimum out of range.
        const std::vector<int> reachable{180, 5000, 5, -50, 0};
        for (std::size_t i = 0; i < axes.size(); ++i)
            EXPECT_NEAR(spsa.best()[i], reachable[i], axes[i].step) << seed;
        EXPECT_GT(elo(spsa.best()), elo(reachable) - 10) << "it began over 200 Elo below";
    }
}

TEST(Spsa, LeavesMostOfFiftyAxesWhereTheyWereIfNoneMatters) {
    Spsa spsa(std::vector<Spsa::Axis>(50, {500, 0, 1000, 100}), 1);
    Random random(2);
    std::vector<int> results(3200);
    for (int& result : results) result = static_cast<int>(random.below(3) + random.below(3)) - 2;
    spsa.learn(results);
    double squared_steps = 0;
    for (const int value : spsa.best()) squared_steps += std::pow((value - 500) / 100.0, 2);
    EXPECT_GE(std::ranges::count(spsa.best(), 500), 20);
    EXPECT_LT(squared_steps / 50, 0.2);
}

TEST(Elo, KnownAnswers) {
    expect_elo({34, 54, 63, 64, 75}, 55.58, 27.65);
    expect_elo({332, 433, 498, 333, 334}, -8.64, 10.33);
    expect_elo({96, 111, 136}, 40.70, 30.43);
}

TEST(Elo, KnownNormalisedEloAndSuperiority) {
    const Estimate normalised =
        estimate_normalised_elo(std::vector<std::uint64_t>{34, 54, 63, 64, 75}).estimate.value();
    EXPECT_NEAR(normalised.value, 57.94, 0.01);
    EXPECT_NEAR(normalised.high - normalised.value, 28.28, 0.01);
    EXPECT_NEAR(chance_of_superiority(std::vector<std::uint64_t>{332, 433, 498, 333, 334}).value(), 0.0505,
                1e-4);
    EXPECT_NEAR(chance_of_superiority(std::vector<std::uint64_t>{96, 111, 136}).value(), 0.9960, 5e-4);
}

TEST(Sprt, KnownAnswers) {
    const auto ratio = [](Sprt sprt, const std::vector<std::uint64_t>& counts) {
        return sprt.log_likelihood_ratio(counts);
    };
    EXPECT_NEAR(ratio({0, 2}, {365, 16618, 36229, 16974, 390}), 2.25, 0.01);
    EXPECT_NEAR(ratio({-1.75, 0.25}, {127, 4883, 10712, 5150, 104}), 3.01, 0.01);
    EXPECT_NEAR(ratio({0.5, 2.5, Sprt::Scale::Logistic}, {223, 9863, 21279, 10037, 246}), -3.07, 0.01);
    EXPECT_NEAR(ratio({0, 2, Sprt::Scale::Logistic}, {871, 26175, 55983, 26678, 821}), -4.98, 0.01);
    EXPECT_NEAR(ratio({0, 2}, {36027, 68692, 36433}), 0.92, 0.01);
}

TEST(Sprt, AFewPairsDecideNothing) {
    for (const Sprt::Scale scale : {Sprt::Scale::Normalised, Sprt::Scale::Logistic}) {
        for (const std::vector<std::uint64_t>& counts :
             {std::vector<std::uint64_t>{0, 0, 0, 0, 0}, {0, 0, 0, 0, 3}, {0, 0, 3, 0, 0}}) {
            EXPECT_LT(std::abs(Sprt{0, 10, scale}.log_likelihood_ratio(counts)), 1);
        }
    }
}

TEST(Elo, LopsidedAndLevelScoresKeepHonestBounds) {
    const Estimate sweep = elo_of({0, 0, 10});
    EXPECT_TRUE(std::isfinite(sweep.low) && sweep.low > 0 && sweep.low < sweep.value &&
                std::isfinite(sweep.value));
    EXPECT_TRUE(std::isinf(sweep.high));
    EXPECT_GT(elo_of({0, 10, 0}).high, 20);
    EXPECT_FALSE(estimate_elo(std::vector<std::uint64_t>{0, 0, 1}).estimate);
}

TEST(GroupedMean, MatchesTextbookIntervals) {
    GroupedMean sample;
    for (const int value : {1, 2, 3, 4, 5}) sample.add(value, value);
    EXPECT_NEAR(sample.mean().estimate.value().high, 3 + 2.776445 * std::sqrt(0.5), 1e-5);
    EXPECT_NEAR(wilson_interval(0, 10).high, 0.27753, 1e-5);
    EXPECT_NEAR(wilson_interval(81.0 / 263, 263).low, 0.2553, 1e-4);
}

TEST(GroupedMean, RepeatsWithinAGroupAddNoEvidence) {
    GroupedMean once;
    GroupedMean thrice;
    for (int game = 0; game < 90; ++game) {
        if (game < 30) once.add(game, game % 2);
        thrice.add(game % 30, game % 2);
    }
    EXPECT_DOUBLE_EQ(thrice.share().estimate.value().low, once.share().estimate.value().low);
}

TEST(GroupedMean, SharesCoverTheTruthInDrawishGames) {
    Random random(11);
    for (const double decisive : {0.9, 0.3, 0.04}) {
        const double truth = 0.5 + decisive * (0.8 - 0.5);
        int covered = 0;
        for (int trial = 0; trial < 1000; ++trial) {
            GroupedMean score;
            for (int game = 0; game < 100; ++game)
                score.add(game, random.fraction() >= decisive ? 0.5 : random.fraction() < 0.8 ? 1 : 0);
            const Estimate estimate = score.share().estimate.value();
            covered += estimate.low <= truth && truth <= estimate.high;
        }
        EXPECT_GE(covered, 930) << decisive;
    }
}

TEST(Difference, AddsMarginsInQuadrature) {
    const Estimate gap = difference({Estimate{10, 7, 13}}, {Estimate{2, -2, 6}}).estimate.value();
    EXPECT_DOUBLE_EQ(gap.low, 3);
    EXPECT_DOUBLE_EQ(gap.high, 13);
}

TEST(Logistic, OnePredictorGivesTheLogOddsAndItsTextbookError) {
    GroupedObservations data;
    for (int game = 0; game < 4000; ++game) data[game] = {{{1}, game % 4 == 0 ? 0.0 : 1.0}};
    const Estimate slope = LogisticFit(data, 1).coefficient(0);
    EXPECT_NEAR(slope.value, std::log(3), 1e-5);
    EXPECT_NEAR(slope.high - slope.value, kNormal975 * std::sqrt(1.0 / 1000 + 1.0 / 3000), 2e-4);
}

TEST(Logistic, SaysWhatTheDataCannotTell) {
    GroupedObservations data;
    for (int game = 0; game < 200; ++game) {
        const double outcome = game % 4 == 0 ? 0 : 1;
        data[game] = {{{1, 0, 0, 0, 0, 0}, outcome},
                      {{0, 0, 1, 1, 0, 0}, outcome},
                      {{0, 0, 0, 0, 1, 0}, 1},
                      {{0, 0, 0, 0, 0, 1}, game % 2 * 1.0}};
        if (game < 5) data[game].push_back({{0, 1, 0, 0, 0, 0}, outcome});
    }
    const LogisticFit fit(data, 6);
    EXPECT_EQ(fit.evidence(0), Evidence::Enough);
    EXPECT_EQ(fit.evidence(1), Evidence::TooRare);
    EXPECT_EQ(fit.evidence(2), Evidence::Entangled);
    EXPECT_EQ(fit.evidence(3), Evidence::Entangled);
    EXPECT_EQ(fit.evidence(4), Evidence::Unbounded);
    EXPECT_FALSE(fit.ratio(0, 5)) << "its denominator may be zero";
    EXPECT_NEAR(fit.ratio(5, 0).value().value, 0, 1e-6);
}

TEST(Logistic, UpsetsInTheTailBendADiscountedFitLess) {
    // The slope is 1, but however great the lead, one game in twenty is lost.
    GroupedObservations data;
    for (int game = 0; game < 100; ++game)
        data[game] = {{{0.5}, logistic(0.5)}, {{1}, logistic(1)}, {{8}, 0.95, 0.2}};
    EXPECT_LT(LogisticFit(data, 1).coefficient(0).value, 0.85);
    EXPECT_NEAR(LogisticFit(discount_sure_outcomes(data, 1), 1).coefficient(0).value, 1, 0.02);
}

TEST(RandomEffects, ExactCellsGiveStudentsIntervalOfTheirSpread) {
    // Scores of 48 to 56% have the mean 52% and a standard deviation of 0.02 sqrt(2.5).
    std::vector<Cell> cells;
    for (std::uint64_t i = 0; i < 5; ++i) {
        const double score = 0.48 + 0.02 * static_cast<double>(i);
        cells.push_back({i, {1}, 1e6, 1e6 * score, 1e6 * score * score});
    }
    const RandomEffectsFit fit(cells, 1);
    const double deviation = 0.02 * std::sqrt(2.5) / (0.52 * 0.48);
    EXPECT_NEAR(fit.effect(0).value, std::log(0.52 / 0.48), 1e-5);
    EXPECT_NEAR(fit.spread().value().value, deviation, 1e-4);
    EXPECT_NEAR(fit.spread().value().high, deviation * std::sqrt(4 / 0.484419), 1e-3);
    // The degrees of freedom are those of five equal clusters.
    EXPECT_NEAR(fit.effect(0).estimate().half_width(), 2.570582 * deviation / std::sqrt(5), 1e-4);
}

TEST(RandomEffects, ARarePredictorDoesNotMakeOthersRare) {
    std::vector<Cell> cells;
    for (std::uint64_t i = 0; i < 6; ++i) cells.push_back({i, {1, i < 3 ? 1.0 : 0.0}, 5, 3, 2.5});
    const RandomEffectsFit fit(cells, 2);
    EXPECT_EQ(fit.evidence(0), Evidence::Enough);
    EXPECT_EQ(fit.evidence(1), Evidence::TooRare);
}

TEST(RandomEffects, SaysWhatTheDataCannotTell) {
    std::vector<Cell> cells{{99, {0, 1, 0, 0, 0}, 100, 60, 50}};
    for (std::uint64_t i = 0; i < 6; ++i) {
        cells.push_back({i, {1, 0, 0, 0, 0}, 100, 60, 50});
        cells.push_back({10 + i, {0, 0, 1, 1, 0}, 100, 60, 50});
        cells.push_back({20 + i, {0, 0, 0, 0, 1}, 100, 100, 100});
    }
    const RandomEffectsFit fit(cells, 5);
    EXPECT_EQ(fit.evidence(0), Evidence::Enough);
    EXPECT_EQ(fit.evidence(1), Evidence::TooRare);
    EXPECT_EQ(fit.evidence(2), Evidence::Entangled);
    EXPECT_EQ(fit.evidence(4), Evidence::Unbounded);
    EXPECT_NEAR(fit.effect(0).value, std::log(1.5), 1e-4);
}

}  // namespace fairylab::test
