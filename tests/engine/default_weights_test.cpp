#include "engine/eval/default_weights.hpp"

#include "engine/eval/weights_file.hpp"
#include "engine/search/searcher.hpp"
#include "engine/shipped.hpp"
#include "helpers.hpp"
#include "selfplay/logs/log_reader.hpp"

namespace fairylab::test {
namespace {

Weight weight_named(const Weights& weights, const std::string& name) {
    const auto& names = weights.layout().names;
    return weights.values().at(std::ranges::find(names, name) - names.begin());
}

VariantPtr defined(const std::string& text) {
    Catalogue catalogue;
    return catalogue.find(catalogue.add(text, "test").back());
}

Weights defaults_of(const std::string& text) {
    return default_weights(defined(text));
}

Result played_out(Game game, std::uint64_t nodes) {
    const auto searcher = Searcher::create(default_weights(game.variant()), 4 << 20);
    while (!game.outcome()) game.play(searcher->search(game, {.limits = {.nodes = nodes}}).best_move());
    return game.outcome().value().result;
}

}  // namespace

TEST(DefaultWeights, TheFourFirstGamesHaveTrainedOnes) {
    for (const char* name : {"chess", "capablanca", "perfect-chess", "classic-average"}) {
        EXPECT_THAT(default_weights_source(*variant(name)), testing::StartsWith("shipped for"));
        EXPECT_NE(linear_weights(variant(name)).values(), prior_weights(variant(name)).values());
    }
}

TEST(DefaultWeights, TheTrainedGamesHaveAModelOfUnderAMegabyte) {
    for (const char* name :
         {"perfect-chess", "classic-average", "chess", "capablanca", "antichess", "horde"}) {
        EXPECT_THAT(default_weights_source(*variant(name)), testing::StartsWith("shipped for"));
        EXPECT_TRUE(default_weights(variant(name)).network()) << name;
    }
    for (const ShippedFile& file : shipped_files()) EXPECT_LT(file.text.size(), 1'000'000U) << file.path;
}

TEST(DefaultWeights, TheLinearOnesAreThoseOfTheFirstRelease) {
    for (const std::string name : {"perfect-chess", "classic-average", "minishogi"}) {
        LogReader log(data_file("format-1/" + name + ".jsonl.zst"));
        ASSERT_TRUE(log.next());
        EXPECT_EQ(weights_hash(chosen_weights(variant(name), "linear")),
                  weights_hash(log.runs().back()->self_play_weights().value()));
    }
}

TEST(DefaultWeights, AreTheLinearOnesWhereNoNetworkSuits) {
    const VariantPtr wider =
        defined("[wider:perfect]\nmaxFile = 9\ncastling = false\nstartFen = 4k4/9/9/9/9/9/9/R3K4 w - - 0 1");
    EXPECT_EQ(default_weights_source(*wider), "inherited from perfect-chess");
    EXPECT_FALSE(default_weights(wider).network());
    EXPECT_EQ(default_weights(wider).values(), linear_weights(wider).values());
    for (const char* name : {"berolina", "shatranj", "duck"})
        EXPECT_FALSE(default_weights(variant(name)).network()) << name;
    EXPECT_FALSE(defaults_of("[x:chess]\nmustCapture = true").network());
}

TEST(DefaultWeights, AreNotInheritedByAGameThatIsPlayedToLose) {
    EXPECT_EQ(default_weights_source(*variant("crazyhouse")), "inherited from chess");
    for (const char* name : {"misere", "racingkings"})
        EXPECT_EQ(default_weights_source(*variant(name)), "a prior from the rules");
    EXPECT_EQ(linear_weights(variant("antichess")).values(), prior_weights(variant("antichess")).values());
}

TEST(DefaultWeights, FollowTheRulesAndNotTheName) {
    EXPECT_EQ(defaults_of("[copy:capablanca]").values(), default_weights(variant("capablanca")).values());
    EXPECT_EQ(default_weights_source(*defined("[capablanca:chess]\ncastling = false")),
              "inherited from chess");
    EXPECT_EQ(default_weights(variant("skirmish")).values(), prior_weights(variant("skirmish")).values());
}

TEST(DefaultWeights, ComeFromTheNearestAncestor) {
    const std::string text = "[a:perfect]\nnMoveRule = 30\n[b:a]\ncastling = false";
    EXPECT_EQ(default_weights_source(*defined(text)), "inherited from perfect-chess");
    EXPECT_EQ(defaults_of(text).values(), default_weights(variant("perfect-chess")).values());
    EXPECT_TRUE(defaults_of(text).network());
}

TEST(Inheritance, MatchesPiecesByTheirMoves) {
    const Weights chess = default_weights(variant("chess"));
    const Weights swapped = defaults_of("[x:chess]\nknight = b\nbishop = n");
    for (const std::string term : {"material.{}", "square.{}.rank4.d", "mobility.{}.3"}) {
        EXPECT_EQ(weight_named(swapped, fmt::format(fmt::runtime(term), 'b')),
                  weight_named(chess, fmt::format(fmt::runtime(term), 'n')));
    }
}

TEST(Inheritance, ANewPieceIsScaledAsItsNearestKinWas) {
    Weights parent = prior_weights(variant("chess"));
    Weight& queen = parent[parent.layout().pieces[parent.layout().by_worth.back()].material()];
    queen = {queen.opening * 2, queen.ending * 3};
    const VariantPtr child = defined("[x:chess]\namazon = a");
    const Weight guess = weight_named(prior_weights(child), "material.a");
    const Weights inherited = inherited_weights(child, parent);
    EXPECT_EQ(weight_named(inherited, "material.a"), (Weight{guess.opening * 2, guess.ending * 3}));
    EXPECT_EQ(weight_named(inherited, "material.r"), weight_named(parent, "material.r"));
}

TEST(Inheritance, TablesStretchToAnotherBoard) {
    Weights parent = prior_weights(variant("chess"));
    const PieceType knight = parent.variant()->rules().type_with_letter('n').value();
    parent[parent.layout().pieces[knight].square(7, 3)].opening += 50;
    const VariantPtr child = variant("capablanca");
    EXPECT_EQ(weight_named(inherited_weights(child, parent), "square.n.rank8.e").opening,
              weight_named(prior_weights(child), "square.n.rank8.e").opening + 50);
}

TEST(Inheritance, AParentThatLearntNothingLeavesThePrior) {
    for (const VariantPtr& child : plain_variants()) {
        for (const char* parent : {"chess", "classic-average"})
            EXPECT_EQ(inherited_weights(child, prior_weights(variant(parent))).values(),
                      prior_weights(child).values());
    }
}

/// Training games are adjudicated long before such endings, so nothing else guards them.
TEST(DefaultWeights, ConvertWonEndings) {
    const std::vector<std::pair<std::string, std::string>> endings{
        {"chess", "8/8/8/4k3/8/8/8/R3K3 w"},
        {"classic-average", "9/9/9/9/4k4/9/9/9/R3K4 w"},
        {"chess", "8/8/8/4k3/8/8/8/2B1KB2 w"},
        {"chess", "8/8/8/4k3/8/8/8/1N2KB2 w"},
        {"chess", "4k3/8/8/4K3/8/8/4P3/8 w"},

        {"capablanca", "10/10/10/4k5/10/10/10/1A2K5 w"},
        {"perfect-chess", "8/8/8/4k3/8/8/8/1M2K3 w"},
        {"perfect-chess", "8/8/8/4k3/8/8/8/C3K3 w"},
        {"perfect-chess", "8/8/3r4/4k3/8/8/8/2G1K3 w"},
        {"classic-average", "9/9/9/9/4k4/9/9/9/T3K4 w"},
        {"classic-average", "9/9/9/9/4k4/9/9/9/NA2K4 w"}};
    for (const auto& [name, fen] : std::span(endings).first(kSanitized ? 2 : endings.size())) {
        EXPECT_EQ(played_out(game_after(name, fen), 30'000), Result::WhiteWins) << fen;
    }
    if (kSanitized) return;
    // With fewer nodes, Lucena's position may become queen against rook and run into the move limit.
    EXPECT_EQ(played_out(game_after("chess", "1K1k4/1P6/8/8/8/8/r7/2R5 w"), 100'000), Result::WhiteWins);
}

}  // namespace fairylab::test
