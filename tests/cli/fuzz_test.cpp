#include <cstdlib>

#include "analysis/batch/job_file.hpp"
#include "engine/eval/weights.hpp"
#include "engine/search/searcher.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/review.hpp"
#include "helpers.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/pgn_reader.hpp"
#include "support/random.hpp"

// Each parser gets seeded mutations of sound input. It may refuse one, but may fail in no other way, and what
// it accepts must hold together. FAIRYLAB_FUZZ multiplies the rounds, for a long run under the sanitizers.
namespace fairylab::test {
namespace {

using Texts = std::vector<std::string>;

std::string mutated(std::string text, const Texts& donors, Random& random) {
    constexpr std::string_view kTelling = " \t\r\n[]{}()\"\\/:;=#*+-~@,.0189aeKkPpw\xC3\xFF";
    for (std::size_t changes = 1 + random.below(3); changes > 0; --changes) {
        const std::size_t at = random.below(text.size() + 1);
        const std::string donor = random.pick(donors);
        switch (random.below(5)) {
            case 0: text.erase(at, 1 + random.below(4)); break;
            case 1: text.insert(at, 1, random.pick(kTelling)); break;
            case 2: text.replace(at, 1, 1, random.pick(donor)); break;
            case 3: text.insert(at, donor.substr(random.below(donor.size()), random.below(12))); break;
            default: text.insert(at, text.substr(at, random.below(8)));
        }
    }
    return text;
}

/// `attempt` is given each round's stream, and a place to note its input. Returns how many were accepted.
int fuzz(int rounds, const std::function<void(Random&, std::string&)>& attempt) {
    const char* factor = std::getenv("FAIRYLAB_FUZZ");
    rounds = factor != nullptr ? rounds * parse_number(factor, 1, 10'000) : rounds / (kSanitized ? 5 : 1);
    int accepted = 0;
    for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
        Random random(11, round);
        std::string input;
        try {
            attempt(random, input);
            ++accepted;
        } catch (const InputError& error) {
            EXPECT_TRUE(is_utf8(error.what()));
        } catch (const std::exception& error) {
            ADD_FAILURE() << error.what();
        }
        EXPECT_FALSE(testing::Test::HasFailure()) << "round " << round << ":\n" << input;
    }
    return accepted;
}

/// Whatever follows a position that was accepted must be accepted too.
void play_on(Game game, int plies, Random& random) {
    for (; plies > 0 && !game.outcome() && !testing::Test::HasFailure(); --plies) {
        const Move move = random.pick(game.legal_moves());
        EXPECT_EQ(refusal_of([&] {
                      EXPECT_EQ(parse_uci(game, to_uci(game, move)), move) << game.fen();
                      EXPECT_EQ(parse_san(game, to_san(game, move)), move) << game.fen();
                      game.play(move);
                      const Game copy(game.variant(), game.fen());
                      EXPECT_EQ(copy.keys().back(), game.keys().back()) << game.fen();
                      EXPECT_TRUE(std::ranges::equal(copy.legal_moves(), game.legal_moves())) << game.fen();
                  }),
                  "(nothing was refused)");
    }
}

}  // namespace

TEST(Fuzz, Betza) {
    const Texts seeds{"mfWcefFimfnD", "mRcpR", "gQ", "t[FR]", "yafsW", "fhNrlB2", "hrNN", "nZ0"};
    EXPECT_GT(fuzz(5000,
                   [&](Random& random, std::string& input) {
                       const Movement movement =
                           parse_betza(input = mutated(random.pick(seeds), seeds, random));
                       EXPECT_FALSE(movement.has(
                           [](Step step) { return step.range < 1 || (step.files == 0 && step.ranks == 0); }));
                   }),
              0);
}

/// The lines of shipped games, put together in ways that nobody meant.
TEST(Fuzz, Definitions) {
    const Catalogue shipped;
    Texts lines;
    for (const IniSection& section : shipped.sections()) {
        for (const IniEntry& entry : section.entries) {
            if (entry.key != "startFen" && !entry.key.starts_with("max"))
                lines.push_back(fmt::format("{} = {}\n", entry.key, entry.value));
        }
    }
    const auto attempt = [&](Random& random, std::string& input) {
        input = fmt::format("[x:{}]\n", random.pick(shipped.names()));
        for (std::size_t count = 1 + random.below(4); count > 0; --count) input += random.pick(lines);
        if (random.below(3) == 0) input = mutated(input, lines, random);
        Catalogue catalogue = shipped;
        catalogue.add(input, "my.ini");
        const std::size_t last = catalogue.sections().size() - 1;
        if (!review_section(catalogue, last).errors.empty()) refuse("not playable");
        const VariantPtr rules = catalogue.variant_of(last);
        EXPECT_EQ(refusal_of([&] {
                      EXPECT_EQ(variant_from_text(definition_text(rules->rules()))->hash(), rules->hash());
                  }),
                  "(nothing was refused)");
        const Game game(rules);
        play_on(game, 100, random);
        if (!game.outcome())
            Searcher::create(prior_weights(rules), 1 << 10)->search(game, {.limits = {.nodes = 100}});
    };
    EXPECT_GT(fuzz(150, attempt), 0);
}

TEST(Fuzz, FenAndEpd) {
    std::vector<Game> games;
    Texts lines;
    for (const VariantPtr& rules : sample_variants()) {
        for_random_positions(rules, 1, [&](const Game& game) {
            if (game.moves().size() % 16 != 3) return;
            games.push_back(game);
            lines.push_back(games.size() % 2 == 0 ? game.fen() + " [0.5]"
                                                  : epd_fields(game) + " c9 \"1-0\";");
        });
    }
    const auto attempt = [&](Random& random, std::string& input) {
        const std::size_t chosen = random.below(games.size());
        const PositionLine line(input = mutated(lines[chosen], lines, random));
        play_on(Game(games[chosen].variant(), line.fen), 3, random);
        EXPECT_LE(line.result(), 1);
    };
    EXPECT_GT(fuzz(10'000, attempt), 0);
}

TEST(Fuzz, Pgn) {
    const Scratch scratch;
    const VariantPtr rules = variant("crazyhouse");
    const Texts seeds{
        "[Event \"a \\\"b\\\"\"]\n[Result \"1-0\"]\n\n1. e4 {best} d5 (1... e5 $2 (1... c5)) 2. exd5 Qxd5 ; "
        "so\n3. P@e4 1-0\n",
        "[FEN \"r3k3/1P6/8/8/8/8/8/4K2R[n] w Kq - 0 1\"]\n1.O-O N@e2+ 2.Kh1 Ra1!? 3.b8=Q+ *\n"};
    const auto attempt = [&](Random& random, std::string& input) {
        input = mutated(random.pick(seeds), seeds, random);
        read_pgn(
            scratch.with("a.pgn", input), [&](const std::string&) { return VariantPtr(rules); },
            [&](const PgnGame& pgn) { play_on(pgn.game, 1, random); },
            random.below(2) == 0 ? Variations::Read : Variations::Skip);
    };
    EXPECT_GT(fuzz(2000, attempt), 0);
}

TEST(Fuzz, JobFiles) {
    const Scratch scratch;
    const Catalogue catalogue;
    const Texts seeds{
        R"({"format": 1, "variants": ["gardner"], "sweep": {"moves.n": ["NW", "D"], "array": ["qkbnr"]}, "nodes": [100, 800]})",
        R"({"format": 1, "variants": "dobutsu", "reference": null, "games": 40, "tasks": ["balance"], "sweep": {"nFoldRule": [2]}})"};
    Monitor monitor;
    const auto attempt = [&](Random& random, std::string& input) {
        input = mutated(random.pick(seeds), seeds, random);
        EXPECT_FALSE(read_job_file(scratch.with("job.json", input), catalogue, {}, monitor).entrants.empty());
    };
    EXPECT_GT(fuzz(200, attempt), 0);
}

}  // namespace fairylab::test
