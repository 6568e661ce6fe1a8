#include "analysis/position/evaluation_parts.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/features.hpp"
#include "helpers.hpp"
#include "selfplay/formats/pgn.hpp"
#include "selfplay/formats/pgn_reader.hpp"
#include "support/json.hpp"

namespace fairylab::test {

using testing::AllOf;

TEST(Analyse, ShowsTheBestLinesAfterTheMoves) {
    const Ran ran = run("analyse chess --nodes 5000 --lines 2 --moves 1.f3 e5 2. g4");
    EXPECT_THAT(ran.out, AllOf(HasSubstr("Black is to move"), HasSubstr("  Black wins in 1   2... Qh4#\n"),
                               HasSubstr("Material")));
    const Json json = parse_json(
        run_words({"analyse", "chess", "--nodes=5000", "--lines=2", "--moves", "f3 e5 g4", "--json"}).out);
    ASSERT_EQ(json["lines"].size(), 2);
    EXPECT_EQ(json["lines"][0]["mate"], 1);
    EXPECT_EQ(json["lines"][0]["move"], "d8h4");
    EXPECT_THAT(run("analyse perfect-chess --nodes 500").out, HasSubstr("In the book: "));
    EXPECT_THAT(run("play chess --nodes 2000", "f3\nhint\n").out,
                testing::ContainsRegex("Try [^ ]+ The engine expects 2\\. .*\\([-+][0-9.]+ for White\\)"));
}

TEST(Analyse, GivesTheExactResultWhereThereIsATable) {
    const auto exact = [](const char* fen) {
        return parse_json(
            run_words({"analyse", "chess", "--nodes=500", "--json", "--fen", fen}).out)["exact"];
    };
    EXPECT_EQ(exact("7k/8/5K2/8/8/8/8/R7 w")["text"], "White wins in 2");
    EXPECT_EQ(exact("7k/8/8/8/8/8/7P/7K w")["result"], "1/2-1/2");
    EXPECT_TRUE(exact("7k/7r/8/8/8/8/7P/7K w").is_null());
}

TEST(Analyse, MarksAPlantedBlunderAndKeepsTheTags) {
    const Scratch scratch;
    const std::string games = scratch.with("games.pgn",
                                           "[White \"Ann\"]\n[Date \"2001.02.03\"]\n[ECO \"C20\"]\n\n1. e4 "
                                           "e5 2. Qh5 Nc6 3. Qxe5+ Nxe5 0-1\n\n1. e4 e5 *\n");
    const Ran ran = run(fmt::format("analyse {} --nodes 3000 -o {}", games, scratch / "marked.pgn"));
    EXPECT_THAT(ran.out, AllOf(HasSubstr("Game 1: Ann against Black, 0-1\n  3. Qxe5+??   blunder"),
                               HasSubstr("No mistake")));
    EXPECT_THAT(read_bytes(scratch / "marked.pgn"),
                AllOf(HasSubstr("[Date \"2001.02.03\"]"), HasSubstr("[ECO \"C20\"]"), HasSubstr("Qxe5+ $4")));
    EXPECT_EQ(run(fmt::format("analyse {} --nodes 3000 --threads 1 --json", scratch / "marked.pgn")).out,
              run(fmt::format("analyse {} --nodes 3000 --threads 2 --json", games)).out);
}

TEST(Analyse, ItsPgnReadsBackWithEveryKindOfTurn) {
    const Scratch scratch;
    for (const char* name : {"marseillais", "progressive", "duck", "minishogi", "ataxx"}) {
        const Game start(variant(name));
        Game game = start;
        for (Random random(3); game.moves().size() < 20 && !game.outcome();)
            game.play(random.pick(game.legal_moves()));
        const std::string given = scratch.with(name + std::string(".pgn"),
                                               bare_pgn_text({.event = "?", .start = start}, game.moves()));
        ASSERT_EQ(run(fmt::format("analyse {0} --nodes 200 -o {0}.marked.pgn", given)).status, 0) << name;
        std::size_t variations = 0;
        read_pgn(
            given + ".marked.pgn", [&](const std::string& /*tag*/) { return start.variant(); },
            [&](const PgnGame& pgn) {
                EXPECT_EQ(pgn.game.fen(), game.fen());
                variations = pgn.variations.size();
            },
            Variations::Read);
        EXPECT_GT(variations, 0) << name;
    }
}

TEST(Analyse, RefusesWithTheCause) {
    for (const auto& [words, cause] :
         std::map<std::string, std::string>{{"chess e4", "after --moves"},
                                            {"chess --moves e4 e4", "Black's move 1"},
                                            {"chess --moves f3 e5 g4 Qh4", "is over"},
                                            {"chess -o x.pgn", "--output has no use"},
                                            {"none.pgn", "none.pgn"},
                                            {"chesss", "did you mean"}}) {
        const Ran ran = run("analyse " + words);
        EXPECT_EQ(ran.status, 2) << words;
        EXPECT_THAT(ran.err, HasSubstr(cause));
    }
}

TEST(EveryVariantsEvaluation, IsTheSumOfPartsThatHaveHeadings) {
    const Catalogue catalogue = catalogue_with_users_file();
    for (const std::string& name : catalogue.names()) {
        const VariantPtr rules = catalogue.find(name);
        const Weights weights = has_shipped_weights(*rules) ? default_weights(rules) : prior_weights(rules);
        for (const TermInfo& term : weights.layout().terms)
            EXPECT_NE(heading_of_term(term.name), "Other") << term.name;
        Game game(rules);
        for (Random random(4); game.moves().size() < 21 && !game.outcome();)
            game.play(random.pick(game.legal_moves()));
        if (game.outcome()) continue;
        int sum = 0;
        const std::vector<EvaluationPart> parts = evaluation_parts(weights, game);
        for (const EvaluationPart part : parts) sum += part.white_score;
        EXPECT_NEAR(sum, sign(game.side_to_move()) * FeatureReader::create(weights)->evaluate(game), 6)
            << name;
    }
}

}  // namespace fairylab::test
