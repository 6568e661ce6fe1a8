#include "tuner/texel/tuner.hpp"

#include <oneapi/tbb/task_arena.h>

#include "helpers.hpp"
#include "support/random.hpp"
#include "tuner/texel/loss.hpp"

namespace fairylab::test {
namespace {

WeightId material_of(const Weights& weights, char letter) {
    return weights.layout().pieces[weights.variant()->rules().type_with_letter(letter).value()].material();
}

/// Far from the prior, which has the rook on top and the other two about level.
Weights planted_weights() {
    Weights truth = prior_weights(variant("skirmish"));
    truth[material_of(truth, 'r')] = {150, 150};
    truth[material_of(truth, 'w')] = {350, 350};
    truth[material_of(truth, 'f')] = {60, 60};
    return truth;
}

/// Positions of random games, each labelled with a result drawn from the planted weights.
TuningData planted_data(const Weights& truth, std::size_t positions) {
    TuningData data;
    data.variant = truth.variant();
    const auto reader = FeatureReader::create(truth);
    Random random(5);
    for (std::uint32_t group = 0; group < positions;) {
        for (Game game(truth.variant()); !game.outcome() && game.moves().size() < 60;
             game.play(random.pick(game.legal_moves()))) {
            const double chance = expected_score(sign(game.side_to_move()) * reader->evaluate(game));
            const float result = random.fraction() < chance ? 1 : 0;
            data.part(group).add(
                {group, static_cast<float>(game.phase()), result, static_cast<float>(chance)},
                reader->features(game));
            ++group;
        }
    }
    return data;
}

}  // namespace

TEST(Tuner, RecoversPlantedValues) {
    const Weights truth = planted_weights();
    Monitor monitor;
    const Tuning tuning = tune(planted_data(truth, kSanitized ? 12'000 : 100'000),
                               prior_weights(truth.variant()), kSanitized ? 1 : 0, monitor);
    for (const char letter : {'r', 'w', 'f', 'p'}) {
        const Weight found = tuning.weights[material_of(truth, letter)];
        const Weight planted = truth[material_of(truth, letter)];
        EXPECT_NEAR((found.opening + found.ending) / 2.0, (planted.opening + planted.ending) / 2.0, 25)
            << letter;
    }
    EXPECT_GT(tuning.loss_gain.estimate.value().low, 0);
}

TEST(Tuner, GivesTheSameWeightsAtAnyThreadCount) {
    const TuningData data = planted_data(planted_weights(), kSanitized ? 6000 : 20'000);
    const auto tuned_on = [&](int threads) {
        Monitor monitor;
        return tbb::task_arena(threads).execute(
            [&] { return tune(data, prior_weights(data.variant), 0, monitor); });
    };
    const Tuning one = tuned_on(1);
    const Tuning two = tuned_on(2);
    EXPECT_EQ(one.weights.values(), two.weights.values());
    EXPECT_EQ(one.loss_after, two.loss_after);
}

TEST(Loss, GradientAndCurvatureMatchFiniteDifferences) {
    const Weights truth = planted_weights();
    const TuningData data = planted_data(truth, 1000);
    // Where the fit is exact, the Gauss-Newton matrix is the Hessian.
    const Loss loss(data.training, 1);
    const Eigen::VectorXd exact = to_vector(truth);
    const Eigen::VectorXd off = to_vector(prior_weights(truth.variant()));
    const int fers = 2 * index(material_of(truth, 'f'));
    const int wazir = 2 * index(material_of(truth, 'w')) + 1;
    const Eigen::VectorXd nudge = 0.01 * Eigen::VectorXd::Unit(exact.size(), fers);
    EXPECT_NEAR(
        loss.at(off).gradient[fers] * 0.02 / (loss.at(off + nudge).value - loss.at(off - nudge).value), 1,
        1e-4);
    const Eigen::VectorXd bend = (loss.at(exact + nudge).gradient - loss.at(exact - nudge).gradient) / 0.02;
    EXPECT_NEAR(loss.curvature(exact)(fers, fers) / bend[fers], 1, 0.02);
    EXPECT_NEAR(loss.curvature(exact)(wazir, fers) / bend[wazir], 1, 0.05);
}

TEST(Dataset, KeepsFarAndLargeFeaturesAcrossBlocks) {
    const std::vector<Feature> features{{0, -128}, {255, 127}, {256, 300}, {2000, -1000}, {65'535, 1}};
    Dataset data;
    for (std::uint32_t row = 0; row < 9000; ++row)
        data.add({row, 1, 0, 0}, std::span(features).last(row % 6));
    for (const std::uint32_t row : {0, 5, 4095, 4096, 4097, 8999}) {
        EXPECT_EQ(data.label(row).group, row);
        EXPECT_TRUE(std::ranges::equal(data.features(row), std::span(features).last(row % 6)));
    }
}

TEST(TuningData, HoldsOutWholeGames) {
    const Scratch scratch;
    ASSERT_EQ(run("selfplay chess --games 20 --nodes 40 -o " + scratch / "a").status, 0);
    Monitor monitor;
    const TuningData data = read_tuning_data(std::array{Path(scratch / "a")}, monitor);
    std::map<std::uint64_t, const Dataset*> homes;
    for (const Dataset* part : {&data.training, &data.validation, &data.test}) {
        EXPECT_GT(part->size(), 0U);
        for (std::size_t row = 0; row < part->size(); ++row)
            EXPECT_EQ(homes.emplace(part->label(row).group, part).first->second, part);
    }
}

}  // namespace fairylab::test
