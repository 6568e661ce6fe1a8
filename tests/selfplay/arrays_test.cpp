#include "selfplay/openings/arrays.hpp"

#include "analysis/values/designer.hpp"
#include "helpers.hpp"
#include "selfplay/openings/shuffled_array.hpp"

namespace fairylab::test {

TEST(Arrays, HoldExactlyTheTradeWithBothColours) {
    for (const VariantPtr& game : plain_variants()) {
        const Rules& rules = game->rules();
        const ArrayMaker maker(game);
        const std::vector<Trial> trials = Designer(game).design(Belief(prior_weights(game)), {}, 1000);
        Random random(1);
        for (std::uint64_t pair = 0; pair < (kSanitized ? 3 : 30); ++pair) {
            const Trial& trial = trials[trial_of_pair(trials, pair)];
            const Surplus surplus = parse_trade(rules, trial.trade);
            const auto fens = maker.uneven(surplus, trial.stage, random).value();
            EXPECT_EQ(trade_text(rules, surplus_in(rules, parse_fen(rules, fens[Color::White]))),
                      trial.trade);
            EXPECT_EQ(surplus_in(rules, parse_fen(rules, fens[Color::Black])), reversed(surplus));
            EXPECT_THAT(fens[Color::White], testing::EndsWith(" w - - 0 1"));
        }
    }
}

TEST(Arrays, KeepConfinedMenAtHomeAndPromotedOnesKnowTheirPast) {
    const VariantPtr xiangqi = variant("xiangqi");
    const Rules& rules = xiangqi->rules();
    Random random(1);
    for (const Stage stage : kStages) {
        const auto fens = ArrayMaker(xiangqi).uneven(parse_trade(rules, "AB:C"), stage, random).value();
        const fairylab::Setup setup = parse_fen(rules, fens[Color::Black]);
        for (const Coord at : rules.squares()) {
            const Piece piece = setup[at].piece;
            EXPECT_TRUE(piece == Piece::None ||
                        rules.mobility_region(color_of(piece), type_of(piece))[at.cell()])
                << fens[Color::Black];
        }
    }
    const VariantPtr mini = variant("minishogi");
    EXPECT_THAT(ArrayMaker(mini)
                    .uneven(parse_trade(mini->rules(), "D:R"), Stage::Opening, random)
                    .value()[Color::White],
                HasSubstr("+R"));
    EXPECT_THAT(ArrayMaker(mini)
                    .uneven(parse_trade(mini->rules(), "PP:S"), Stage::Opening, random)
                    .value()[Color::Black],
                HasSubstr("[pp]"));
}

TEST(Arrays, Chess960HasNineHundredAndSixty) {
    const VariantPtr game = variant("fischerandom");
    std::set<std::string> arrays;
    Random random(1);
    for (int drawn = 0; drawn < (kSanitized ? 100 : 12'000); ++drawn)
        arrays.insert(shuffled_array(game, random).fen());
    EXPECT_TRUE(kSanitized || arrays.size() == 960) << arrays.size();
    EXPECT_THAT(*arrays.begin(), testing::MatchesRegex(
                                     "[a-z]{8}/pppppppp/8/8/8/8/PPPPPPPP/[A-Z]{8} w [A-H]{2}[a-h]{2} - 0 1"));
}

TEST(Arrays, AreFreshQuietAndThinnedByStage) {
    const VariantPtr chess = variant("chess");
    const ArrayMaker maker(chess);
    Random random(2);
    for (const Stage stage : kStages) {
        std::set<std::string> seen;
        double phases = 0;
        for (int draw = 0; draw < 40; ++draw) {
            const auto fens = maker.uneven(parse_trade(chess->rules(), "BB:RP"), stage, random).value();
            seen.insert(fens[Color::White]);
            phases += Game(chess, fens[Color::White]).phase();
            for (const std::string& fen : fens) {
                const Game game(chess, fen);
                EXPECT_TRUE(std::ranges::none_of(game.legal_moves(), [&](Move move) {
                    return game.is_capture(move);
                })) << fen;
            }
            const fairylab::Setup setup = parse_fen(chess->rules(), fens[Color::White]);
            const Piece bishop = make_piece(Color::White, parse_piece(chess->rules(), "b"));
            int odd_files = 0;
            for (int file = 1; file < 8; file += 2) odd_files += setup[{file, 0}].piece == bishop;
            EXPECT_EQ(odd_files, 1) << fens[Color::White];
        }
        EXPECT_GE(seen.size(), 39U);
        EXPECT_EQ(stage_at(phases / 40), stage);
    }
}

TEST(Trials, GetTheirSharesOfAnyRunOfPairs) {
    const std::vector<Trial> trials{
        {"P:-", Stage::Opening, 1}, {"N:B", Stage::Opening, 6}, {"R:N", Stage::Ending, 3}};
    std::array<int, 3> counts{};
    for (std::uint64_t pair = 500; pair < 700; ++pair) ++counts[trial_of_pair(trials, pair)];
    for (std::size_t i = 0; i < trials.size(); ++i) EXPECT_NEAR(counts[i], 20 * trials[i].share, 2);
}

}  // namespace fairylab::test
