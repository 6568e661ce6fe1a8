#include <set>

#include "engine/eval/features.hpp"
#include "engine/eval/weights_file.hpp"
#include "helpers.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab::test {
namespace {

/// No weight is zero or tied to another, so that no feature's fault can hide.
Weights random_weights(const VariantPtr& rules) {
    Random random(3);
    Weights weights(rules);
    const auto draw = [&] { return static_cast<int>(random.below(199)) * 2 - 199; };
    for (std::size_t i = 0; i < weights.values().size(); ++i)
        weights[static_cast<WeightId>(i)] = {draw(), draw()};
    return weights;
}

/// Black's moves are White's turned half a circle, so that is the flip that holds for every piece.
Game with_colors_flipped(const Game& game, bool mirror_files) {
    const Rules& rules = game.rules();
    const Setup setup = game.setup();
    Setup flipped;
    flipped.side_to_move = !setup.side_to_move;
    for (const Coord at : rules.squares()) {
        const Piece piece = setup[at].piece;
        const Coord image{mirror_files ? rules.files - 1 - at.file : at.file, rules.ranks - 1 - at.rank};
        if (piece != Piece::None) flipped[image].piece = make_piece(!color_of(piece), type_of(piece));
    }
    for (const Color color : kColors) {
        flipped.checks_left[color] = setup.checks_left[!color];
        for (const PieceType type : rules.types())
            flipped.hands[make_piece(color, type)] = setup.hands[make_piece(!color, type)];
    }
    return {game.variant(), flipped};
}

}  // namespace

TEST(Evaluation, IsSymmetricUnderAColorFlip) {
    std::vector<VariantPtr> even_handed = plain_variants();
    for (const char* name :
         {"3check", "antichess", "crazyhouse", "dobutsu", "grasshopper", "kingofthehill", "xiangqi"})
        even_handed.push_back(variant(name));
    for (const VariantPtr& rules : even_handed) {
        const auto reader = FeatureReader::create(random_weights(rules));
        const bool has_lopsided_pieces = rules->name() == "oddments";
        for_random_positions(rules, 12, [&](const Game& played) {
            // A flip drops the castling rights, which need not be symmetric.
            const Game game = with_colors_flipped(with_colors_flipped(played, true), true);
            EXPECT_EQ(reader->evaluate(game), reader->evaluate(with_colors_flipped(game, true)))
                << game.fen();
            if (has_lopsided_pieces) return;
            EXPECT_EQ(reader->evaluate(game), reader->evaluate(with_colors_flipped(game, false)))
                << game.fen();
        });
    }
}

TEST(Evaluation, IsFeaturesTimesWeights) {
    for (const VariantPtr& rules : sample_variants()) {
        const Weights weights = random_weights(rules);
        const auto reader = FeatureReader::create(weights);
        for_random_positions(rules, 12, [&](const Game& game) {
            double sum = 0;
            for (const auto [id, count] : reader->features(game)) {
                const Weight weight = weights.values().at(id);
                sum += count * (weight.opening * game.phase() + weight.ending * (1 - game.phase()));
            }
            EXPECT_EQ(reader->evaluate(game), sign(game.side_to_move()) * static_cast<int>(sum))
                << game.fen();
        });
    }
}

TEST(Evaluation, FeaturesCountWhatTheirNamesSay) {
    const Game game = game_after("chess", "4k3/p7/3P4/2n5/1P6/8/8/3RK3 w");
    const Weights weights(game.variant());
    std::map<std::string, int> counts;
    for (const auto [id, count] : FeatureReader::create(weights)->features(game))
        counts[weights.layout().names[id]] = count;
    const std::map<std::string, int> expected{{"material.r", 1},
                                              {"material.n", -1},
                                              {"material.p", 1},
                                              {"square.r.rank1.d", 1},
                                              {"square.n.rank4.c", -1},
                                              {"passed.steps2", 1},
                                              {"mobility.r.6", 1},
                                              {"threatened.n.waiting.undefended", -1},
                                              {"tempo", 1}};
    EXPECT_THAT(counts, testing::IsSupersetOf(expected));
}

TEST(Evaluation, CountsPinsRightsAndPawnsOnABishopsColor) {
    const Game game = game_after("chess", "4k3/8/8/8/1b6/8/3N1PPP/4KB1R w K");
    const Weights weights(game.variant());
    std::map<std::string, int> counts;
    for (const auto [id, count] : FeatureReader::create(weights)->features(game))
        counts[weights.layout().names[id]] = count;
    const std::map<std::string, int> expected{{"pinned", 1},
                                              {"castling_rights", 1},
                                              {"hemmed_in", 1},
                                              {"crowding.r", 3 - 8},
                                              {"exposed.n.on_move.attacked", 1},
                                              {"exposed.b.waiting.undefended", -1},
                                              {"checking_squares.on_move.1", 1}};
    EXPECT_THAT(counts, testing::IsSupersetOf(expected));
}

TEST(Prior, DependsOnMovesAndNotOnNames) {
    const VariantPtr renamed =
        variant_from_text("[x:chess]\ncustomPiece1 = q:RB\ncustomPiece2 = n:N\npromotionPieceTypes = qrbn");
    EXPECT_EQ(prior_weights(renamed).values(), prior_weights(variant("chess")).values());
}

TEST(WeightsFile, RoundTripsUnderDistinctNames) {
    const Scratch scratch;
    for (const VariantPtr& rules : sample_variants()) {
        const Weights weights = random_weights(rules);
        const auto& names = weights.layout().names;
        EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size());
        EXPECT_EQ(
            read_weights_file(rules, scratch.with("w.json", weights_file_text(weights, Json()))).values(),
            weights.values());
    }
}

TEST(WeightsFile, FaultsAreNamed) {
    const Scratch scratch;
    const Json good = parse_json(weights_file_text(prior_weights(variant("chess")), Json()));
    const auto refusal = [&](const std::string& name, const std::string& patch) {
        Json json = good;
        json.merge_patch(parse_json(patch));
        return refusal_of(
            [&] { read_weights_file(variant(name), scratch.with("w.json", compact_text(json))); });
    };
    EXPECT_THAT(refusal("torpedoes", "{}"),
                HasSubstr("w.json: these weights were made under other rules: 'chess'"));
    EXPECT_THAT(refusal("chess", R"({"format": 3})"), HasSubstr("newer fairylab"));
    EXPECT_THAT(refusal("chess", R"({"type": null})"), HasSubstr("not a weights file"));
    EXPECT_THAT(refusal("chess", R"({"weights": {"tempo": null}})"), HasSubstr("'tempo' is missing"));
    EXPECT_THAT(refusal("chess", R"({"weights": {"king_danger_on_move.0": [1, 1]}})"),
                HasSubstr("'king_danger_on_move.1' is missing"));
    EXPECT_THAT(refusal("chess", R"({"weights": {"tempi": [1, 1]}})"), HasSubstr("did you mean 'tempo'"));
    EXPECT_THAT(refusal("chess", R"({"weights": {"tempo": [1, 99999]}})"),
                HasSubstr("tempo: expected a whole number"));
    EXPECT_THAT(refusal("chess", R"({"weights": {"tempo": 5}})"),
                HasSubstr("tempo: expected [opening, ending]"));
}

}  // namespace fairylab::test
