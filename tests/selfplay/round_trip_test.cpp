// Whatever we write, we read back the same, in every shipped game and those of the bench.
#include "engine/search/bench.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/peer_dialect.hpp"
#include "helpers.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/game_files.hpp"
#include "selfplay/formats/pgn.hpp"
#include "support/random.hpp"

namespace fairylab::test {
namespace {

std::vector<VariantPtr> every_game() {
    const BenchPlan plan;
    std::vector<VariantPtr> games;
    for (const std::string& name : plan.catalogue.names()) games.push_back(plan.catalogue.find(name));
    EXPECT_GT(games.size(), 90U);
    return games;
}

}  // namespace

TEST(RoundTrip, OfDefinitions) {
    for (const VariantPtr& game : every_game()) {
        const std::string text = definition_text(game->rules());
        const VariantPtr copy = variant_from_text(text);
        EXPECT_EQ(copy->hash(), game->hash()) << text;
        EXPECT_EQ(definition_text(copy->rules()), text);
        EXPECT_EQ(Game(variant_from_text(definition_for_peer(game->rules()))).perft(2), Game(game).perft(2))
            << text;
    }
}

TEST(RoundTrip, OfPositionsAndMoves) {
    for (const VariantPtr& rules : every_game()) {
        for_random_positions(rules, 1, [&](const Game& game) {
            for (const std::string& fen : {game.fen(), PositionLine(epd_fields(game) + " c9 \"1-0\";").fen}) {
                const Game copy(rules, fen);
                EXPECT_EQ(copy.fen(), game.fen());
                EXPECT_EQ(copy.keys().back(), game.keys().back()) << fen;
            }
            if (game.moves().size() % (kSanitized ? 40 : 5) != 0) return;
            for (const Move move : game.legal_moves()) {
                EXPECT_EQ(parse_san(game, to_san(game, move)), move) << game.fen();
                EXPECT_EQ(parse_uci(game, to_uci(game, move)), move) << game.fen();
            }
        });
    }
}

TEST(RoundTrip, OfGames) {
    const Scratch scratch;
    const Catalogue shipped;
    for (const VariantPtr& rules : every_game()) {
        SCOPED_TRACE(rules->name());
        const Game start(rules);
        Random random(3);
        std::vector<Game> games(kSanitized ? 1 : 4, start);
        std::string text;
        for (Game& game : games) {
            while (!game.outcome() && game.moves().size() < 120) game.play(random.pick(game.legal_moves()));
            const std::string line = line_text(start, game.moves());
            const auto words = split_words(line);
            text +=
                pgn_text({.event = "a \"test\"", .start = start, .definition = definition_for_pgn(*rules)},
                         {words.begin(), words.end()});
        }
        RecordingMonitor monitor;
        SharedRules named(nullptr, shipped);
        Skips skips("a.pgn", "games", Strictness::Refuse, monitor);
        const auto compare = [&](const PgnGame& pgn) {
            EXPECT_EQ(pgn.game.variant()->hash(), rules->hash());
            EXPECT_EQ(tag_value(pgn.tags, "Event"), "a \"test\"");
            EXPECT_TRUE(std::ranges::equal(pgn.game.moves(), games.at(skips.kept()).moves()));
        };
        read_pgn(
            scratch.with("a.pgn", text), [&](const PgnTagMap& tags) { return named.of_tags(tags); }, compare,
            Variations::Skip, skips);
        EXPECT_EQ(skips.kept(), games.size());
    }
}

}  // namespace fairylab::test
