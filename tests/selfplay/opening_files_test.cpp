#include "selfplay/openings/opening_files.hpp"

#include "helpers.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

std::vector<std::string> lines_in(const std::string& pgn, std::optional<std::size_t> plies = {}) {
    const Scratch scratch;
    const std::vector<Opening> openings = read_openings(variant("chess"), scratch.with("x.pgn", pgn), plies);
    std::vector<std::string> lines(openings.size());
    std::ranges::transform(openings, lines.begin(), &Opening::moves);
    return lines;
}

}  // namespace

TEST(OpeningFiles, EachGameAndVariationIsALineAndTranspositionsCountOnce) {
    const std::string pgn = "1. e4 e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3 *\n\n1. Nf3 e5 2. e4 *\n1. d4 *\n";
    EXPECT_THAT(lines_in(pgn),
                testing::UnorderedElementsAre("e2e4 e7e5 g1f3", "e2e4 c7c5 g1f3", "e2e4 c7c5 c2c3", "d2d4"));
    EXPECT_THAT(lines_in(pgn, 1), testing::ElementsAre("e2e4", "g1f3", "d2d4"));
}

TEST(OpeningFiles, AFaultIsReportedWithItsGameAndMove) {
    EXPECT_THAT(refusal_of([] { lines_in("1. e4 *\n\n1. d4 d5\n2. c4 (2. Nf3 Nf3) *\n"); }),
                HasSubstr("x.pgn:4: game 2: Black's move 2: 'Nf3' is not a legal move"));
    EXPECT_THAT(refusal_of([] { lines_in("1. f3 e5 2. g4 Qh4# 0-1"); }),
                HasSubstr("game 1: it is played to its end (checkmate)"));
    EXPECT_THAT(refusal_of([] { lines_in("(1. e4) *"); }), HasSubstr("a variation comes before any move"));
}

TEST(OpeningFiles, GamesFromABookLogTheirLinesAndCountByOpening) {
    const Scratch scratch;
    const std::string book = scratch / "book.json";
    run("book build chess --positions 40 --nodes 50 -o " + book);
    const std::vector<Opening> lines = read_openings(variant("chess"), book, 2);
    ASSERT_GT(lines.size(), 3U);
    const std::array<Path, 1> log{scratch / "games.jsonl"};
    run(fmt::format("selfplay chess --nodes 10 --games {} --openings {} --book-plies 2 -o {}",
                    lines.size() + 2, book, log[0].string()));
    Monitor monitor;
    std::set<std::uint64_t> groups;
    read_games(log, monitor, [&](const LoggedGame& game) {
        const std::vector<Ply>& plies = game.record.plies;
        EXPECT_EQ(plies[0].move + " " + plies[1].move, lines[game.record.index % lines.size()].moves);
        EXPECT_TRUE(!plies[1].score && plies[2].score);
        groups.insert(game.group());
    });
    EXPECT_EQ(groups.size(), lines.size());
    EXPECT_THAT(run("match perfect-chess --engine builtin --engine builtin --openings " + book).err,
                HasSubstr("made under other rules"));
}

TEST(OpeningFiles, BalanceStartsFromThemAndGivesNoVerdict) {
    const Scratch scratch;
    const std::string lost = scratch.with("lost.epd", "4k3/8/8/8/8/8/8/QQ2K3 w - - bm Qb7;\n");
    const Ran ran =
        run(fmt::format("balance chess --weights default --nodes 300 --games 4 --json --openings {} -o {}",
                        lost, scratch / "out"));
    ASSERT_EQ(ran.status, 0) << ran.err;
    const Json balance = parse_json(ran.out)["variants"][0];
    EXPECT_EQ(balance["endings"]["checkmate"], 4);
    EXPECT_EQ(balance["fairness"], "undecided");
    EXPECT_THAT(balance["warnings"][0].get<std::string>(), HasSubstr("start from a file of openings"));
    EXPECT_EQ(parse_json(run("batch merge --json " + scratch / "out").out)["variants"][0], balance);
}

}  // namespace fairylab::test
