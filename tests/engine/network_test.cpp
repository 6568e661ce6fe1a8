#include "engine/network/network.hpp"

#include "engine/eval/features.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/search/searcher.hpp"
#include "helpers.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

Weights with_random_network(const VariantPtr& rules) {
    return prior_weights(rules).with_network(random_network(rules->rules(), 64, 3));
}

int network_score(const Weights& weights, const std::string& fen) {
    const auto reader = FeatureReader::create(Weights(weights.variant()).with_network(weights.network()));
    return reader->evaluate(Game(weights.variant(), fen));
}

}  // namespace

TEST(Network, UsesOnlyTheSymmetriesThatHold) {
    const auto of = [](const std::string& text) { return symmetry_of(variant_from_text(text)->rules()); };
    EXPECT_EQ(of("[x:chess]"), (Symmetry{true, true, false}));
    EXPECT_EQ(of("[x:shogi]"), (Symmetry{true, true, false}));
    EXPECT_EQ(of("[x:horde]"), (Symmetry{true, false, false}));
    EXPECT_EQ(of("[x:racingkings]"), (Symmetry{true, false, false}));
    EXPECT_EQ(of("[x:janggi]"), (Symmetry{true, false, false}));
    EXPECT_EQ(of("[x:chess]\nknight = -\ncustomPiece1 = n:rWF"), (Symmetry{false, true, true}));
    EXPECT_EQ(of("[x:chess]\nflagPiece = k\nflagRegionWhite = a8\nflagRegionBlack = a1"),
              (Symmetry{false, true, false}));
    EXPECT_EQ(of("[x:chess]\nflagPiece = k\nflagRegionWhite = a8\nflagRegionBlack = b1"), Symmetry{});
}

TEST(Network, SeesEachPartOfThePosition) {
    const std::string kings = "r3k3/8/8/8/3pP3/8/8/4K2R";
    for (const auto& [name, one, other] : std::vector<std::array<std::string, 3>>{
             {"chess", kings + " b K -", kings + " b - -"},
             {"chess", kings + " b - e3", kings + " b - -"},
             {"3check", kings + " b - - 3+3", kings + " b - - 3+1"},
             {"crazyhouse", kings + "[NN] b", kings + "[N] b"},
             {"crazyhouse", kings + "~[] b", kings + "[] b"},
             {"seirawan", "4k3/8/8/8/8/8/8/1N2K3[H] w B", "4k3/8/8/8/8/8/8/1N2K3[H] w -"},
             {"duck", "4k3/8/8/8/*7/8/8/4K3 w", "4k3/8/8/8/8/1*6/8/4K3 w"},
             {"makruk", "4k3/8/8/8/8/8/8/RR2K3 w - 16 15 30", "4k3/8/8/8/8/8/8/RR2K3 w - 16 2 30"}}) {
        const Weights weights =
            prior_weights(variant(name)).with_network(random_network(variant(name)->rules(), 1024, 3));
        EXPECT_NE(network_score(weights, one), network_score(weights, other)) << name << ' ' << one;
    }
}

TEST(Network, SeesHolesThatSpoilASymmetry) {
    const Weights weights =
        with_random_network(variant_from_text("[x:gardner]\nstartFen = 2k2/5/*4/5/2K2 w"));
    EXPECT_NE(network_score(weights, "2k2/5/*4/5/RRK2 w"), network_score(weights, "2k2/5/*4/5/2KRR w"));
}

TEST(Network, SurvivesItsFileAndIsRefusedIfDamaged) {
    const Weights weights = with_random_network(variant("chess"));
    const Json sound = parse_json(weights_file_text(weights, "a test"));
    EXPECT_EQ(parse_weights_file(weights.variant(), compact_text(sound)).network()->weights(),
              weights.network()->weights());
    EXPECT_NE(weights_hash(weights), weights_hash(weights.with_network(nullptr)));

    const auto refusal_after = [&](const std::function<void(Json&)>& damage) {
        Json file = sound;
        damage(file);
        return refusal_of([&] { parse_weights_file(weights.variant(), compact_text(file)); });
    };
    const auto with_turn = [&](const std::string& word, int count) {
        return refusal_after(
            [&](Json& file) { file["network"]["blocks"]["turn"] = join(std::vector(count, word), " "); });
    };
    EXPECT_THAT(with_turn("1", 32), HasSubstr("network: it is damaged"));
    EXPECT_THAT(with_turn("1", 31), HasSubstr("network: turn: these rules need 32 weights, not 31"));
    EXPECT_THAT(with_turn("1.5", 32), HasSubstr("network: turn: expected a whole number"));
    EXPECT_THAT(with_turn("32000", 32), HasSubstr("could overflow"));
    EXPECT_THAT(refusal_after([](Json& file) { file["network"]["width"] = 128; }),
                HasSubstr("these rules need"));
    EXPECT_THAT(refusal_after([](Json& file) { file["network"]["symmetry"]["turned"] = true; }),
                HasSubstr("damaged"));
    EXPECT_THAT(refusal_after([](Json& file) { file.erase("network"); }), HasSubstr("network"));
    EXPECT_THAT(refusal_of([&] { parse_weights_file(variant("3check"), compact_text(sound)); }),
                HasSubstr("other rules"));
}

TEST(Network, StoredFilesOfFormat2StillOpen) {
    const Weights model = read_weights_file(variant("gardner"), data_file("format-2/gardner.json.xz"));
    // A separate program worked this out from the file, by docs/formats.md.
    EXPECT_EQ(network_score(model, model.variant()->rules().start_fen), -3);
    const Scratch scratch;
    const std::string log = data_file("format-2/gardner.jsonl.zst");
    EXPECT_THAT(run(fmt::format("export {} -o {}", log, scratch / "games.pgn")).out,
                HasSubstr("Wrote 3 games"));
}

TEST(Network, TheLargestWeightsThatLoadDoNotOverflow) {
    const VariantPtr chess = variant("chess");
    const NetworkInputs inputs(chess->rules());
    const auto with_all = [&](int width, std::int16_t weight) {
        const auto network =
            std::make_shared<const Network>(inputs, std::vector(inputs.size() * width / 4, weight));
        return network_score(Weights(chess).with_network(network), chess->rules().start_fen);
    };
    // Every unit is then at its limit of 1.
    EXPECT_EQ(with_all(256, 127), 256 * 127 * 200 / 128);
    EXPECT_THAT(refusal_of([&] { with_all(512, 127); }), HasSubstr("the output weights could overflow"));
    EXPECT_THAT(refusal_of([&] { with_all(64, 128); }), HasSubstr("an output weight is beyond"));
}

TEST(Network, IsInheritedOnTheSameBoard) {
    const Weights parent = with_random_network(variant("chess"));
    const std::string fen = "r3k3/1b6/8/8/3pP3/2N5/8/3QK2R w K -";
    const Weights heir =
        inherited_weights(variant_from_text("[x:chess]\narchbishop = a\nstalemateValue = loss"), parent);
    EXPECT_EQ(network_score(heir, fen), network_score(parent, fen));
    EXPECT_NE(network_score(heir, fen), 0);
    EXPECT_EQ(inherited_weights(variant("capablanca"), parent).network(), nullptr);
    EXPECT_EQ(inherited_weights(variant("horde"), parent).network(), nullptr);
}

TEST(Threads, ShareOneSearchAndItsNodes) {
    const VariantPtr chess = variant("chess");
    const auto searcher = Searcher::create(with_random_network(chess), 1 << 20, {}, 3);
    const Game mate(chess, "r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1");
    EXPECT_EQ(searcher->search(mate, {.limits = {.mate = 3}}).score(), kWin - 5);
    searcher->clear();
    const Game start(chess);
    const SearchReport report = searcher->search(start, {.limits = {.nodes = 30'000}});
    EXPECT_THAT(start.legal_moves(), testing::Contains(report.best_move()));
    EXPECT_GE(report.nodes, 30'000U);
    EXPECT_THAT(run("uci", "setoption name Threads value 2\nposition startpos\ngo depth 5\n").out,
                testing::AllOf(HasSubstr("bestmove "), testing::Not(HasSubstr("error"))));
}

}  // namespace fairylab::test
