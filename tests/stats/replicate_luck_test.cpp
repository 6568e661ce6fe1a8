#include "stats/replicate_luck.hpp"

#include <cmath>

#include "helpers.hpp"

namespace fairylab::test {
namespace {

struct PooledIntervals {
    double coverage = 0;
    double mean_factor = 0;
};

/// Four replicates estimate each of six zeros with an error of 1, and stray by `luck` beyond that.
PooledIntervals pooled_intervals(double luck) {
    constexpr int kRepeats = 1000;
    constexpr int kQuantities = 6;
    Random random(1);
    PooledIntervals result;
    for (int trial = 0; trial < kRepeats; ++trial) {
        std::vector<std::vector<Estimate>> quantities(kQuantities);
        std::array<double, kQuantities> means{};
        for (int i = 0; i < 4 * kQuantities; ++i) {
            const double value = std::hypot(1, luck) * standard_normal(random);
            quantities[i / 4].push_back({value, value - kNormal975, value + kNormal975});
            means[i / 4] += value / 4;
        }
        const std::vector<double> factors = widenings_for_luck(quantities);
        for (int i = 0; i < kQuantities; ++i) {
            result.coverage +=
                std::abs(means[i]) <= factors[i] * kNormal975 / 2 ? 1.0 / (kRepeats * kQuantities) : 0;
            result.mean_factor += factors[i] / (kRepeats * kQuantities);
        }
    }
    return result;
}

}  // namespace

TEST(ReplicateLuck, IsHeldByTheWidenedIntervals) {
    for (const double luck : {0.0, 1.0, 3.0}) {
        const PooledIntervals intervals = pooled_intervals(luck);
        EXPECT_NEAR(intervals.coverage, 0.95, 0.025) << luck;
        EXPECT_LT(intervals.mean_factor, 1.25 * std::hypot(1, luck)) << luck;
    }
}

}  // namespace fairylab::test
