#include "engine/version.hpp"
#include "helpers.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

using testing::ElementsAre;

std::string replaced(std::string text, std::string_view old_part, std::string_view new_part) {
    return text.replace(text.find(old_part), old_part.size(), new_part);
}

class Log : public testing::Test {
protected:
    static Ran selfplay(const std::string& path, int games, const std::string& flags = "") {
        return run(fmt::format("selfplay perfect-chess --nodes 60 --games {} -o {} {}", games, path, flags));
    }

    std::string played(const std::string& name, int games, const std::string& flags = "") {
        EXPECT_EQ(selfplay(scratch / name, games, flags).status, 0);
        return read_bytes(scratch / name);
    }

    std::vector<LoggedGame> games_of(const std::string& contents) {
        std::vector<LoggedGame> games;
        read_games(std::array{Path(scratch.with("read", contents))}, monitor,
                   [&](const LoggedGame& game) { games.push_back(game); });
        return games;
    }

    std::string refusal_of_log(const std::string& contents) {
        return refusal_of([&] { games_of(contents); });
    }

    Scratch scratch;
    RecordingMonitor monitor;
};

/// Three games of a variant, as release 0.1.0 logged them.
class ReleasedLog : public Log, public testing::WithParamInterface<std::string_view> {};

}  // namespace

TEST_F(Log, HasTheDocumentedFields) {
    const std::string text = played("a.jsonl", 2);
    const auto lines = split_lines(text);
    const Json head = parse_json(lines[0]);
    EXPECT_EQ(head["format"], 2);
    EXPECT_TRUE(head["players"][0].contains("network"));
    EXPECT_EQ(parse_json(split_lines(played("b.jsonl", 1, "--weights linear"))[0])["format"], 1);
    EXPECT_EQ(head["nodes"], 60);
    EXPECT_EQ(variant_from_text(text_field(head, "definition"))->hash(), head["rules"]);
    const Json game = parse_json(lines[2]);
    EXPECT_EQ(game["index"], 1);
    EXPECT_EQ(game["positions"][0]["fen"], variant("perfect")->rules().start_fen);
    EXPECT_FALSE(game["positions"][7].contains("score"));
    EXPECT_TRUE(game["positions"][8].contains("score"));
}

TEST_F(Log, HasTheSameBytesAtAnyThreadCount) {
    EXPECT_TRUE(played("a.jsonl", 12, "--threads 1") == played("b.jsonl", 12, "--threads 5"));
    EXPECT_TRUE(played("a.zst", 6, "--threads 1 --purpose balance") ==
                played("b.zst", 6, "--threads 3 --purpose balance"));
    EXPECT_FALSE(played("c.jsonl", 12, "--seed 2") == played("a.jsonl", 12));
}

TEST_F(Log, GoesOnWithTheLinearWeightsThoughItsOnlyGameIsTorn) {
    const std::string whole = played("whole.jsonl", 1, "--weights linear");
    static_cast<void>(scratch.with("torn.jsonl", whole.substr(0, whole.size() - 20)));
    EXPECT_TRUE(played("torn.jsonl", 1) == whole);
}

TEST_F(Log, ResumesToTheSameBytesFromAnyCut) {
    for (const std::string ending : {".jsonl", ".zst"}) {
        const std::size_t two_games = played("two" + ending, 2).size();
        const std::string whole = played("whole" + ending, 3);
        for (const std::size_t cut :
             {std::size_t{0}, std::size_t{2}, std::size_t{500}, two_games - 1, two_games, two_games + 1,
              two_games + 99, whole.size() - 5, whole.size() - 2, whole.size() - 1}) {
            static_cast<void>(scratch.with("cut" + ending, whole.substr(0, cut)));
            EXPECT_TRUE(played("cut" + ending, 3) == whole) << ending << " cut at " << cut;
        }
    }
}

TEST_F(Log, ATornLastLineIsAWarning) {
    for (const std::string name : {"a.jsonl", "a.zst"}) {
        const std::string whole = played(name, 3);
        monitor.warnings.clear();
        EXPECT_EQ(games_of(whole.substr(0, whole.size() - 20)).size(), 2U);
        EXPECT_THAT(monitor.warnings, ElementsAre(HasSubstr("read:4: the last line is torn")));
    }
}

TEST_F(Log, ZerosFromAPowerCutCostOnlyTheGameThatTheyHit) {
    for (const std::string ending : {".jsonl", ".zst"}) {
        const std::size_t two_games = played("two" + ending, 2).size();
        const std::string whole = played("whole" + ending, 3);
        for (const std::size_t cut : {two_games, two_games + 2, two_games + 99}) {
            const std::string hit = whole.substr(0, cut) + std::string(4096, '\0');
            EXPECT_EQ(games_of(hit).size(), 2U);
            static_cast<void>(scratch.with("hit" + ending, hit));
            EXPECT_TRUE(played("hit" + ending, 3) == whole) << ending << " cut at " << cut;
        }
    }
}

TEST_F(Log, OneThatIsJoinedToATornOneIsReadWhole) {
    for (const std::string ending : {".jsonl", ".zst"}) {
        const std::string first = played("a" + ending, 3);
        monitor.warnings.clear();
        EXPECT_EQ(games_of(first.substr(0, first.size() - 99) + played("b" + ending, 2, "--seed 9")).size(),
                  4U);
        EXPECT_THAT(monitor.warnings, ElementsAre(HasSubstr("read: torn lines are left out")));
    }
}

TEST_F(Log, ATornLineThatAnEditorHasEndedIsStillTorn) {
    const std::string whole = played("a.jsonl", 3);
    const std::string torn = whole.substr(0, whole.rfind("\"move\"")) + "\n\n";
    EXPECT_EQ(games_of(torn).size(), 2U);
    EXPECT_EQ(games_of(torn + played("b.jsonl", 2, "--seed 9")).size(), 4U);
    EXPECT_THAT(refusal_of_log(torn + whole.substr(whole.find('\n') + 1)),
                HasSubstr("read:4: not valid JSON"));
}

TEST_F(Log, AGameStoredTwiceCountsOnce) {
    for (const std::string ending : {".jsonl", ".zst"}) {
        EXPECT_EQ(
            games_of(played("a" + ending, 2) + played("b" + ending, 3) + played("c" + ending, 2, "--seed 9"))
                .size(),
            5U);
    }
}

TEST_F(Log, RunsWithTheSameOpeningsShareGroups) {
    const auto games = games_of(played("a", 1) + played("b", 1, "--no-adjudication") +
                                played("c", 1, "--seed 9") + played("d", 1, "--purpose values"));
    EXPECT_EQ(games[0].group(), games[1].group());
    EXPECT_NE(games[0].group(), games[2].group());
    EXPECT_NE(games[0].group(), games[3].group());
    EXPECT_NE(games[0].record.plies[8].fen, games[3].record.plies[8].fen);
}

TEST_F(Log, DamageIsRefusedWithItsPlace) {
    const std::string good = played("a.jsonl", 2, "--opening-plies 0 --no-adjudication");
    EXPECT_THAT(refusal_of_log(replaced(good, R"("move":")", R"("move":"x)")),
                HasSubstr("read:2: game 0: ply 1: 'x"));
    EXPECT_THAT(refusal_of_log(replaced(good, " b KQkq", " w KQkq")), HasSubstr("ply 2: the moves lead to"));
    EXPECT_THAT(refusal_of_log(replaced(good, R"("termination":")", R"("termination":"x)")),
                HasSubstr("but by the rules it is"));
    EXPECT_THAT(refusal_of_log(replaced(good, R"("index":1)", R"("index":)")),
                HasSubstr("read:3: not valid JSON"));
    EXPECT_THAT(refusal_of_log(replaced(good, R"("result":")", R"("result":"2)")),
                HasSubstr("read:2: result: expected"));
    EXPECT_THAT(refusal_of_log(replaced(good, R"("format":2)", R"("format":7)")),
                HasSubstr("read:1: format 7 needs a newer"));
    EXPECT_THAT(refusal_of_log(replaced(good, "amazon", "centaur")),
                HasSubstr("does not match its rules hash"));
    EXPECT_THAT(refusal_of_log(good.substr(good.find('\n') + 1)),
                HasSubstr("read:1: a game comes before any run record"));
    EXPECT_THAT(refusal_of_log(""), HasSubstr("no games"));
    std::string compressed = played("a.zst", 2);
    compressed[compressed.size() - 200] ^= 1;
    EXPECT_THAT(refusal_of_log(compressed), HasSubstr("damaged"));
}

TEST_F(Log, AFrameThatSwallowsLaterOnesIsNotTakenForATornLine) {
    const std::size_t one_game = played("a.zst", 1).size();
    std::string damaged = played("a.zst", 3);
    // After the magic, a flag byte and a two-byte size comes the block's length, lowest bits first.
    damaged[one_game + 9] ^= 1;
    EXPECT_EQ(selfplay(scratch.with("b.zst", damaged), 4).status, 2);
    EXPECT_TRUE(read_bytes(scratch / "b.zst") == damaged);
}

TEST_F(Log, RunsThatDifferInAnyFieldAreKeptApart) {
    const std::string plain = played("a", 2);
    EXPECT_EQ(games_of(plain + replaced(plain, R"("seed")", R"("later":1,"seed")")).size(), 4U);
}

TEST_F(Log, OtherSettingsAndOtherFilesAreLeftAlone) {
    const std::string before = played("a.jsonl", 1);
    EXPECT_THAT(selfplay(scratch / "a.jsonl", 2, "--seed 2").err, HasSubstr("played with seed 1, not 2"));
    EXPECT_THAT(run("selfplay chess --games 2 -o " + scratch / "a.jsonl").err, HasSubstr("other rules"));
    EXPECT_TRUE(read_bytes(scratch / "a.jsonl") == before);
    for (const char* notes :
         {"my notes", "my notes\n", "{\"a\": 1}", "{\"type\":\"run\"}\r{\"type\":\"game\"}\r"}) {
        EXPECT_EQ(selfplay(scratch.with("notes", notes), 1).status, 2);
        EXPECT_EQ(read_bytes(scratch / "notes"), notes);
    }
}

TEST_F(Log, AnotherEngineAddsToItOnlyIfAsked) {
    const std::string old = replaced(played("a.jsonl", 2), R"("version":")", R"("version":"old )");
    const std::string path = scratch.with("old.jsonl", old);
    EXPECT_EQ(selfplay(path, 2).status, 0) << "with nothing to add, any engine may open it";
    EXPECT_THAT(selfplay(path, 3).err, HasSubstr("--allow-other-engine"));
    const std::string extended = played("old.jsonl", 3, "--allow-other-engine");
    EXPECT_TRUE(extended.starts_with(old));
    const auto games = games_of(extended);
    ASSERT_EQ(games.size(), 3U);
    EXPECT_NE(games[1].run->engine, games[2].run->engine);
}

TEST_P(ReleasedLog, ResumesWhenTorn) {
    const std::string whole = read_bytes(data_file(fmt::format("format-1/{}.jsonl.zst", GetParam())));
    const std::string torn = scratch.with("torn.zst", whole.substr(0, whole.size() - 20));
    const Ran ran =
        run(fmt::format("selfplay {} --nodes 200 --games 4 -o {} --allow-other-engine", GetParam(), torn));
    ASSERT_EQ(ran.status, 0) << ran.err;
    const auto released = games_of(whole);
    const auto resumed = games_of(read_bytes(torn));
    ASSERT_EQ(resumed.size(), 4U);
    EXPECT_EQ(to_line(resumed[1].record), to_line(released.at(1).record));
    EXPECT_EQ(resumed[1].run->engine, "fairylab 0.1.0 (bench 947823)");
    EXPECT_EQ(resumed[2].run->engine, this_engine());
}

INSTANTIATE_TEST_SUITE_P(OnEachBoard, ReleasedLog,
                         testing::Values("perfect-chess", "classic-average", "minishogi"));

TEST_F(Log, ASecondWriterIsRefused) {
    const File first = File::for_sole_appending(scratch / "a.jsonl");
    const Ran second = selfplay(scratch / "a.jsonl", 1);
    EXPECT_EQ(second.status, 2);
    EXPECT_THAT(second.err, HasSubstr("another process is writing"));
}

TEST_F(Log, StartsFromAFileOfPositions) {
    const std::string fen = "4k3/pppp4/8/8/8/8/4PPPP/4K3 b - - 0 1";
    const std::string starts =
        scratch.with("a.epd", "4k3/8/8/8/8/8/8/C3K3 w Q - id \"one\";\r\n\r\n" + fen + "\r\n" + fen);
    const auto games = games_of(played("a", 4, "--openings " + starts));
    EXPECT_EQ(games[1].record.plies[0].fen, fen);
    EXPECT_EQ(games[1].group(), games[3].group());
    const std::string other_file = " --openings " + scratch.with("c.epd", fen);
    EXPECT_EQ(games_of(played("c", 1, other_file))[0].group(), games[1].group());
    const auto varied = games_of(played("d", 2, "--opening-plies 4" + other_file));
    EXPECT_NE(varied[0].group(), varied[1].group());
    EXPECT_THAT(selfplay(scratch / "b", 1, "--openings " + scratch.with("b.epd", fen + "\n8/8 w\n")).err,
                HasSubstr("b.epd:2: FEN"));
}

}  // namespace fairylab::test
