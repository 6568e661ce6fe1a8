#include <csignal>

#include "helpers.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "selfplay/players/child_process.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

class OutsideEngines : public testing::Test {
protected:
    /// An engine that runs the shell code `on_go` when it is asked to move. It notes its process id, and all
    /// it hears.
    std::string mock(const std::string& on_go, const std::string& on_perft = "echo bestmove e2e4") {
        const std::string path = scratch.with("mock", fmt::format(R"(#!/bin/sh
echo $$ >> "$0.ids"
while read -r command rest; do
    echo "$command $rest" >> "$0.heard"
    case "$command $rest" in
        "uci ") echo "option name Skill Level type spin default 20 min 0 max 20"
            echo "option name UCI_Chess960 type check default false"
            echo uciok ;;
        isready*) echo readyok ;;
        "go perft"*) {} ;;
        go*) {} ;;
    esac
done
)",
                                                                  on_perft, on_go));
        std::filesystem::permissions(path, std::filesystem::perms::owner_all);
        return "cmd=" + path;
    }

    Ran match(const std::string& name, const std::string& first, const std::string& flags) {
        std::filesystem::remove(log);
        return run(fmt::format("match {} --engine {} --engine builtin --threads 1 --json -o {} {}", name,
                               first, log, flags));
    }

    std::vector<GameRecord> games() {
        std::vector<GameRecord> all;
        Monitor monitor;
        read_games(std::array{Path(log)}, monitor,
                   [&](const LoggedGame& game) { all.push_back(game.record); });
        return all;
    }

    void expect_forfeits(const std::string& on_go, const std::string& flags, std::string_view termination,
                         const std::string& cause) {
        SCOPED_TRACE(on_go);
        const Ran ran = match("chess", mock(on_go), "--games 2 " + flags);
        ASSERT_EQ(ran.status, 0) << ran.err;
        EXPECT_EQ(parse_json(ran.out)["losses"], 2);
        EXPECT_EQ(parse_json(ran.out)["forfeits"], Json({2, 0}));
        for (const GameRecord& game : games()) {
            EXPECT_EQ(game.termination, termination);
            EXPECT_THAT(game.forfeit_cause, HasSubstr(cause));
        }
        const std::string ids = read_text_file(scratch / "mock.ids");
        for (const std::string_view id : split_words(ids))
            EXPECT_NE(kill(to_number<int>(id).value(), 0), 0) << "it is still running";
    }

    Scratch scratch;
    std::string log = scratch / "log";
};

}  // namespace

TEST_F(OutsideEngines, OneThatCrashesLosesAndIsRestarted) {
    expect_forfeits("kill -KILL $$", "--nodes 50", "adjudicated-crash", "signal 9");
    expect_forfeits("exit 3", "--nodes 50", "adjudicated-crash", "status 3");
}

TEST_F(OutsideEngines, OneThatHangsLoses) {
    expect_forfeits("sleep 600", "--nodes 50 --timeout 1", "adjudicated-time", "did not answer");
    expect_forfeits("sleep 600", "--tc 0.5+0.5", "adjudicated-time", "did not answer");
}

TEST_F(OutsideEngines, OneThatFloodsLoses) {
    expect_forfeits("yes info string flood", "--nodes 50 --timeout 1", "adjudicated-time", "did not answer");
    expect_forfeits("cat /dev/zero", "--nodes 50 --timeout 1", "adjudicated-time", "did not answer");
}

TEST_F(OutsideEngines, OneThatMovesIllegallyLoses) {
    expect_forfeits("echo bestmove a1h8", "--nodes 50", "adjudicated-illegal-move",
                    "'a1h8' is not a legal move");
    expect_forfeits("echo bestmove", "--nodes 50", "adjudicated-illegal-move", "'' is not a legal move");
}

TEST_F(OutsideEngines, OneThatCannotPlayIsNamedBeforeAnyGame) {
    for (const auto& [name, spec, cause] : std::vector<std::array<std::string, 3>>{
             {"chess", "cmd=" + scratch / "absent",
              "absent': it did not start as a UCI engine: it was not found"},
             {"classic-average", mock("true"), "does not know the variant 'classic-average'"},
             {"chess", mock("true") + ",option.UCI_Chess960=maybe", "expected true or false"},
             {"chess", mock("true") + ",option.SkillLevel=1", "did you mean 'Skill Level'"}}) {
        const Ran ran = match(name, spec, "--games 2");
        EXPECT_EQ(ran.status, 2);
        EXPECT_THAT(ran.err, HasSubstr(cause));
        EXPECT_FALSE(std::filesystem::exists(log) && std::filesystem::file_size(log) > 0);
    }
}

TEST_F(OutsideEngines, AnOptionMustBeInTheRangeThatTheyDeclare) {
    const std::string engine = mock("true");
    for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
             {"match", "chess", "--engine", "builtin", "--engine", engine + ",option.Skill Level=99"},
             {"spsa", "chess", "-o", scratch / "spsa", "--engine", engine, "--tune",
              "Skill Level=10,0,99,2"}})
        EXPECT_THAT(run_words(words).err, HasSubstr("from 0 to 20, not '99'"));
}

TEST_F(OutsideEngines, AreToldOfChess960) {
    ASSERT_EQ(match("chess960", mock("exit") + ",variant=chess", "--games 2").status, 0);
    EXPECT_THAT(read_text_file(scratch / "mock.heard"), HasSubstr("setoption name UCI_Chess960 value true"));
}

TEST_F(OutsideEngines, OneWithOtherLegalMovesIsRefusedBeforeAnyGame) {
    const Ran ran = match("chess", mock("true", "echo 'e2e4: 1'; echo 'Nodes searched: 1'"), "--games 2");
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("it plays by other rules"));
}

TEST_F(OutsideEngines, OneThatWinsOtherwiseIsRefusedOrWarnedOf) {
    const std::string twin = "cmd=" FAIRYLAB_PROGRAM "-uci";
    EXPECT_THAT(match("kingofthehill", twin + ",variant=chess", "--games 2 --nodes 20").err,
                HasSubstr("where the game is over"));
    EXPECT_THAT(match("misere", twin + ",variant=chess", "--games 2 --nodes 20").err,
                HasSubstr("is told to play 'chess', whose rules are not"));
    const std::string theirs = scratch.with("theirs.ini", "[mine:chess]\nstalemateValue = win");
    EXPECT_THAT(match(scratch.with("ours.ini", "[mine:chess]\nstalemateValue = loss"),
                      twin + ",option.VariantPath=" + theirs, "--games 2")
                    .err,
                HasSubstr("defines mine otherwise than we do"));
}

TEST_F(OutsideEngines, AResultThatRestsOnForfeitsSaysSoFirst) {
    EXPECT_THAT(run("match chess --games 2 --nodes 50 --engine builtin --engine " + mock("exit")).out,
                testing::StartsWith("This result rests on forfeits, in 2 of 2 games"));
}

TEST_F(OutsideEngines, AreGivenTheMovesToGoAndMayHaveAMargin) {
    const std::string late = mock("sleep 0.3; echo bestmove a1h8");
    ASSERT_EQ(match("chess", late, "--games 2 --tc 40/0.1 --time-margin 60").status, 0);
    EXPECT_THAT(read_text_file(scratch / "mock.heard"),
                testing::ContainsRegex("go wtime 100 btime 100 .* movestogo 40\n"));
    for (const GameRecord& game : games()) EXPECT_EQ(game.termination, "adjudicated-illegal-move");
}

TEST_F(OutsideEngines, AreTaughtAGameUnderItsOwnNameForTheSakeOfItsNetwork) {
    const std::string spy =
        scratch.with("spy", "#!/bin/sh\ntee -a \"$0.heard\" | " FAIRYLAB_PROGRAM " uci\n");
    std::filesystem::permissions(spy, std::filesystem::perms::owner_all);
    ASSERT_EQ(match(scratch.with("a.ini", "[mine:gardner]\nstalemateValue = loss"), "cmd=" + spy,
                    "--games 2 --nodes 20")
                  .status,
              0);
    EXPECT_THAT(read_text_file(spy + ".heard"), HasSubstr("setoption name UCI_Variant value mine\n"));
}

TEST_F(OutsideEngines, EditedRulesDoNotPassUnderAKnownName) {
    const std::string edited = scratch.with("a.ini", "[chess:chess]\ncastling = false");
    EXPECT_THAT(match("chess", mock("true"), "--games 2 --variants " + edited).err,
                HasSubstr("does not know the variant"));
}

TEST_F(OutsideEngines, OneThatStartsOnlyOnceLosesItsOtherGames) {
    const std::string spec = mock("chmod -x \"$0\"; exit");
    const Ran ran =
        run("match chess --games 6 --nodes 50 --threads 2 --json --engine builtin --engine " + spec);
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(parse_json(ran.out)["forfeits"], Json({0, 6}));
}

TEST_F(OutsideEngines, ARebuiltOneDoesNotResumeTheOldOnesMatchUnasked) {
    ASSERT_EQ(match("chess", mock("exit 1"), "--games 2").status, 0);
    const std::string call =
        fmt::format("match chess --games 4 --engine {} --engine builtin -o {}", mock("exit 2"), log);
    EXPECT_THAT(run(call).err, HasSubstr("pass --allow-other-engine"));
    EXPECT_EQ(run(call + " --allow-other-engine").status, 0);
    EXPECT_EQ(games().size(), 4U);
}

TEST(FindProgram, LooksWhereExecWould) {
    EXPECT_TRUE(std::filesystem::equivalent(find_program("sh").value(), "/bin/sh"));
    EXPECT_EQ(find_program("/bin/sh"), Path("/bin/sh"));
    EXPECT_EQ(find_program("./sh"), std::nullopt);
}

TEST_F(OutsideEngines, OneThatReadsDefinitionsIsTaughtTheVariant) {
    const std::string pgn = scratch / "a.pgn";
    const Ran ran = match(
        "promoters", "cmd=" FAIRYLAB_PROGRAM "-uci,option.Hash=1,name=twin",
        fmt::format("--games 2 --nodes 200 --pgn {} --variants {}", pgn, data_file("odd.ini").string()));
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(parse_json(ran.out)["forfeits"], Json({0, 0}));
    EXPECT_TRUE(games()[0].plies[8].score);
    EXPECT_THAT(read_text_file(pgn),
                testing::AllOf(HasSubstr("[White \"twin\"]"), HasSubstr("[Black \"twin\"]")));
}

TEST_F(OutsideEngines, ForfeitsAreNoEvidenceAboutTheGame) {
    ASSERT_EQ(run(fmt::format("selfplay chess --games 3 --engine {} -o {}", mock("exit"), log)).status, 0);
    const Ran ran = run("balance " + log);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("3 forfeited games"));
}

TEST_F(OutsideEngines, DebiansStockfishPlaysAShortMatch) {
    const std::string stockfish = "/usr/games/stockfish";
    if (!std::filesystem::exists(stockfish)) GTEST_SKIP() << "Debian's stockfish is not installed";
    const Ran ran = match("chess", "cmd=" + stockfish + ",option.Hash=1", "--games 4 --nodes 500");
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(parse_json(ran.out)["forfeits"], Json({0, 0}));
    for (const GameRecord& game : games()) EXPECT_GT(game.plies.size(), 16U);
}

}  // namespace fairylab::test
