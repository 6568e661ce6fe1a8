#include "stats/replicated.hpp"

#include "helpers.hpp"

namespace fairylab::test {
namespace {

Measured mean_of_replicates(const std::vector<double>& values) {
    ReplicatedMean mean;
    std::uint64_t group = 0;
    for (std::size_t replicate = 0; replicate < values.size(); ++replicate) {
        for (int game = 0; game < 100; ++game) mean.add(replicate, group++, values[replicate]);
    }
    return mean.mean();
}

}  // namespace

TEST(Holm, MultipliesByTheTestsLeftAndNeverFalls) {
    EXPECT_THAT(holm_adjusted(std::array{0.01, 0.04, 0.03, 0.005, 0.6, 0.9}),
                testing::Pointwise(testing::DoubleNear(1e-12), {0.05, 0.12, 0.12, 0.03, 1.0, 1.0}));
}

/// Student's sleep data, each plus 2: t = -1.8608 on 17.776 degrees of freedom.
TEST(Replicated, ReplicatesThatDifferGiveWelchsTest) {
    const Measured first = mean_of_replicates({2.7, 0.4, 1.8, 0.8, 1.9, 5.4, 5.7, 2.8, 2.0, 4.0});
    const Measured second = mean_of_replicates({3.9, 2.8, 3.1, 2.1, 1.9, 6.4, 7.5, 3.6, 6.6, 5.4});
    const Measured gap = weighted_sum(std::array{Summand{1, &first}, Summand{-1, &second}});
    EXPECT_NEAR(gap.by_replicate.value().degrees_of_freedom, 17.776, 0.001);
    EXPECT_NEAR(gap.finding.estimate.value().low, -3.3655, 0.0001);
    EXPECT_NEAR(gap.finding.estimate.value().high, 0.2055, 0.0001);
    EXPECT_NEAR(gap.p_value().value(), 0.07939, 0.00001);
}

TEST(Replicated, ReplicatesThatAgreeByLuckDoNotNarrowTheInterval) {
    ReplicatedMean coin;
    for (std::uint64_t toss = 0; toss < 400; ++toss) coin.add(toss / 100, toss, toss % 2 == 0 ? 1 : 0);
    EXPECT_NEAR(coin.share().finding.estimate.value().half_width(), 0.049, 0.001);
}

TEST(Replicated, ASampleWithNoSpreadKeepsAWidth) {
    ReplicatedMean none;
    for (std::uint64_t game = 0; game < 100; ++game) none.add(game % 4, game, 0);
    for (const Measured& measured : {none.mean(), none.share()}) {
        EXPECT_EQ(measured.finding.estimate.value().low, 0);
        EXPECT_NEAR(measured.finding.estimate.value().high, 0.035, 0.006);
    }
}

}  // namespace fairylab::test
