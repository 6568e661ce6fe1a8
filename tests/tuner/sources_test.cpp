#include "helpers.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/pgn_reader.hpp"
#include "support/json.hpp"
#include "support/line_stream.hpp"
#include "tuner/texel/tuning_data.hpp"

namespace fairylab::test {
namespace {

const std::string kBoard = "4k3/8/8/8/8/8/4P3/4K3 w - -";

TuningData data_of(const std::string& path, const VariantPtr& named = nullptr) {
    Monitor monitor;
    return read_tuning_data(std::array{Path(path)}, monitor, named);
}

/// Of the results and the features, in any order.
double checksum(const TuningData& data) {
    double sum = 0;
    for (const Dataset* part : {&data.training, &data.validation, &data.test}) {
        for (std::size_t row = 0; row < part->size(); ++row) {
            for (const Feature feature : part->features(row))
                sum += (1.0 + part->label(row).result) * feature.weight * feature.count;
        }
    }
    return sum;
}

}  // namespace

TEST(LabelledPositions, TheUsualWaysToGiveAResultAreRead) {
    for (const auto& [tail, result] :
         std::map<std::string, double>{{R"( c9 "1-0";)", 1},
                                       {R"( id "x 1-0"; ce 1; c9 "1/2-1/2";)", 0.5},
                                       {R"( c0 "a-b"; c2 "0.000";)", 0},
                                       {" 0 1 [0.5] 35", 0.5},
                                       {" 3 40 | -120 | 0.0", 0},
                                       {" 0 1; 0-1", 0},
                                       {" 0 1,1", 1},
                                       {" 0 1 0", 0},
                                       {"\t0.75", 0.75},
                                       {" 1-0", 1}}) {
        const std::string line = kBoard + tail;
        EXPECT_EQ(PositionLine(line).result(), result) << line;
        EXPECT_THAT(Game(variant("chess"), PositionLine(line).fen).fen(), testing::StartsWith(kBoard));
    }
}

TEST(LabelledPositions, ABadLineIsNamedWithItsPlace) {
    const Scratch scratch;
    std::string good;
    for (int line = 0; line < 2100; ++line) good += kBoard + " [1.0]\r\n";
    for (const auto& [line, cause] :
         std::map<std::string, std::string>{{kBoard + " 0 1", "no result follows"},
                                            {kBoard + " 0", "no result follows"},
                                            {kBoard + " bm e4; ce 1;", "no result follows"},
                                            {kBoard + " [-1]", "expected the result"},
                                            {kBoard + " [nan]", "expected the result"},
                                            {kBoard + R"( c9 "*";)", "expected the result"},
                                            {"8/8/8 w - - 1-0", "FEN '8/8/8 w - -': it has 3 ranks"}}) {
        const std::string path = scratch.with("a.epd", fmt::format("{}\n# remark\n{}\nworse", good, line));
        EXPECT_THAT(refusal_of([&] { data_of(path); }), HasSubstr("a.epd:2103: " + cause));
    }
}

TEST(LabelledPositions, OurExportReadsBackAsTheLogDoes) {
    const Scratch scratch;
    ASSERT_EQ(run("selfplay classic-average --games 6 --nodes 30 -o " + scratch / "log").status, 0);
    ASSERT_EQ(run("export --quiet-positions -o " + scratch / "a.epd " + scratch / "log").status, 0);
    const TuningData logged = data_of(scratch / "log");
    const std::string packed = scratch.with("a.zst", compress_line(read_text_file(scratch / "a.epd")));
    const TuningData listed = data_of(packed, logged.variant);
    EXPECT_EQ(listed.positions(), logged.positions());
    EXPECT_EQ(checksum(listed), checksum(logged));
    EXPECT_THAT(listed.games, testing::AnyOf(5U, 6U))
        << "two games may be taken for one, but never one for two";
    EXPECT_THAT(refusal_of([&] { data_of(packed); }), HasSubstr("a.zst:1: FEN"));
}

TEST(Pgn, TunesTheGameThatItsTagNames) {
    const Scratch scratch;
    ASSERT_EQ(run("selfplay skirmish --games 30 --nodes 30 -o " + scratch / "log --variants " +
                  data_file("odd.ini").string())
                  .status,
              0);
    ASSERT_EQ(run("export -o " + scratch / "a.pgn " + scratch / "log").status, 0);
    const std::string words = "tune --json " + scratch / "a.pgn -o " + scratch / "w.json";
    const Json tuning = parse_json(run(words + " --variants " + data_file("odd.ini").string()).out);
    EXPECT_EQ(tuning["variant"], "skirmish");
    EXPECT_EQ(tuning["games"], 30);
    EXPECT_GE(tuning["positions"], data_of(scratch / "log").positions());
    EXPECT_EQ(parse_json(run(words).out), tuning) << "the PGN holds its definition";
}

TEST(Pgn, OnlyTheMainLineIsPlayed) {
    const Scratch scratch;
    const std::string path =
        scratch.with("a.pgn",
                     "\xEF\xBB\xBF[Event \"a \\\"b\\\" ]\"]\r[Result \"0-1\"]\r\r"
                     "1.f3{ 1. e4 (\rbest } e5!? (1... d5 (1... c5 1-0) 2. e4) $2 ; 2. d4\r"
                     "%3. d4\r2. g4?? 2...Qh4# 0-1 1. e4 *");
    std::vector<std::pair<std::string, std::optional<double>>> games;
    read_pgn(
        path, [](const std::string&) { return variant("chess"); },
        [&](const PgnGame& pgn) { games.emplace_back(pgn.game.fen(), pgn.score); });
    EXPECT_THAT(games,
                testing::ElementsAre(testing::Pair(game_after("chess", "", "f2f3 e7e5 g2g4 d8h4").fen(), 0.0),
                                     testing::Pair(game_after("chess", "", "e2e4").fen(), std::nullopt)));
}

TEST(Pgn, AFaultIsNamedWithItsLine) {
    const Scratch scratch;
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"1. e4 e5\n2. Ke3 1-0", "2: game 1: White's move 2: 'Ke3' is not a legal move"},
             {"[Result \"1-0\"]\n1. e4 0-1",
              "2: game 1: the moves end in 0-1, but the Result tag says '1-0'"},
             {"1. e4 {\n1-0\n[Event \"b\"]", "3: game 1: the comment that opens on line 1 is never closed"},
             {"1. e4\n(1. d4 1-0", "2: game 1: the variation that opens on line 2 is never closed"},
             {"[Result \"1-0\"]\n1. e4 e5", "2: game 1: the last game ends without a result"},
             {"[Event", "1: game 1: expected a tag"},
             {"[Variant \"Bughouse\"]\n1. e4 *",
              "2: game 1: the Variant tag: 'Bughouse' is a game whose rules are not"},
             {"[Variant \"Mine\"]\n1. e4 *", "2: game 1: the Variant tag: unknown variant 'Mine'"},
             {"1. e4 *\n[Variant \"Capablanca\"]\n1. e4 *",
              "3: game 2: this is a game of 'capablanca', not of 'chess'"}}) {
        const std::string path = scratch.with("a.pgn", text);
        EXPECT_THAT(refusal_of([&] { data_of(path); }), HasSubstr("a.pgn:" + cause));
    }
}

}  // namespace fairylab::test
