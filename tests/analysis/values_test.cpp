#include "analysis/values.hpp"

#include <cmath>

#include "helpers.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab::test {
namespace {

/// In logits, for the types of chess in the order of their letters: b k n p q r.
constexpr std::array kPlanted{1.3, 0.0, 1.2, 0.4, 3.0, 2.0};

/// Each game holds one imbalance for many positions, and has one result.
Values simulated_values(const VariantPtr& chess, std::uint64_t seed, bool positions_pose_as_games) {
    Random random(seed);
    ValueRegression regression(chess);
    std::uint64_t position = 0;
    for (std::uint64_t game = 0; game < 400; ++game) {
        std::array<int, kPlanted.size()> surplus{};
        double logit = 0;
        for (std::size_t type = 0; type < kPlanted.size(); ++type) {
            if (kPlanted[type] > 0 && random.below(3) == 0) surplus[type] = random.below(2) == 0 ? 1 : -1;
            logit += surplus[type] * kPlanted[type];
        }
        const double expected = 1 / (1 + std::exp(-logit));
        const double draws = expected * (1 - expected);
        const double roll = random.fraction();
        const Result result = roll < draws                  ? Result::Draw
                              : roll < expected + draws / 2 ? Result::WhiteWins
                                                            : Result::BlackWins;
        for (std::size_t ply = 4 + random.below(12); ply > 0; --ply) {
            regression.add_position(positions_pose_as_games ? ++position : game, surplus, kColors[ply % 2], 1,
                                    result);
        }
    }
    return regression.values();
}

double coverage(int trials, bool positions_pose_as_games) {
    const VariantPtr chess = variant("chess");
    int covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
        for (const PieceValue& piece : simulated_values(chess, trial, positions_pose_as_games).pieces) {
            const double truth =
                kPlanted[index(chess->rules().type_with_letter(piece.letter).value())] / kPlanted[2];
            const Estimate estimate = piece.overall.in_knights.estimate.value();
            covered += piece.letter != 'n' && estimate.low <= truth && truth <= estimate.high;
        }
    }
    return covered / (4.0 * trials);
}

}  // namespace

TEST(Values, IntervalsCoverPlantedRatios) {
    EXPECT_NEAR(coverage(kSanitized ? 20 : 500, false), 0.95, kSanitized ? 0.08 : 0.02);
}

TEST(Values, CoverageWouldFailIfPositionsCountedAsEvidence) {
    EXPECT_LT(coverage(kSanitized ? 5 : 40, true), 0.7);
}

TEST(Values, WhatCannotBeToldIsNullWithAReason) {
    const Json json = to_json(simulated_values(variant("chess"), 1, false));
    const Json& queen = json["pieces"][0];
    EXPECT_EQ(queen["letter"], "q");
    EXPECT_TRUE(queen["phases"]["opening"]["in_knights"]["regression"].contains("low"));
    EXPECT_TRUE(queen["phases"]["ending"]["regression"].is_null());
    EXPECT_THAT(text_field(queen["phases"]["ending"], "regression_reason"), HasSubstr("only 0 usable games"));
    EXPECT_TRUE(queen["imbalance"].is_null());
    EXPECT_THAT(ValueRegression(variant("skirmish")).values().pieces[0].overall.in_knights.reason,
                HasSubstr("moves as a knight"));
}

TEST(Values, ChessComesOutInItsKnownOrder) {
    if (kSanitized) GTEST_SKIP() << "it takes a thousand games";
    const Scratch scratch;
    ASSERT_EQ(run("selfplay chess --purpose values --games 1000 --nodes 150 -o " + scratch / "a.zst").status,
              0);
    Monitor monitor;
    std::map<char, Estimate> in_knights;
    for (const PieceValue& piece : values_from_logs(std::array{Path(scratch / "a.zst")}, monitor).pieces) {
        in_knights[piece.letter] = piece.overall.in_knights.estimate.value();
    }
    EXPECT_LT(in_knights['p'].high, std::min(1.0, in_knights['b'].low));
    EXPECT_GT(in_knights['r'].value, std::max(1.0, in_knights['b'].high));
    EXPECT_GT(in_knights['q'].low, in_knights['r'].high);
}

}  // namespace fairylab::test
