// Games that are solved at a glance, or over before they begin.
#include "small_jobs.hpp"

namespace fairylab::test {

TEST(TinyGames, AForcedWinIsTheAnswer) {
    const Scratch scratch;
    const Ran ran = run(fmt::format("study {} -o {}", case_file("hexapawn.ini"), scratch / "study"));
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(std::string(trim(ran.out)), testing::StartsWith("Black wins by force"));
    EXPECT_THAT(run(fmt::format("balance {} --weights default --reference none --games 4 --nodes 50 -o {}",
                                case_file("mate-in-one.ini"), scratch / "balance"))
                    .out,
                HasSubstr("White, who has a forced win"));
}

TEST(TinyGames, OneThatIsOverAtTheStartIsRefusedBeforeAnyPlay) {
    const Scratch scratch;
    for (const char* command :
         {"study", "train", "values", "balance", "improve --aim fair", "selfplay --games 2", "spsa",
          "book build", "book suite", "match --engine builtin --engine builtin"}) {
        const std::string output = scratch / (command == std::string("book suite") ? "out.epd" : "out.json");
        const Ran ran = run(fmt::format("{} {} -o {}", command, case_file("mated.ini"), output));
        EXPECT_EQ(ran.status, 2) << command;
        EXPECT_THAT(ran.err,
                    testing::AllOf(HasSubstr("the game is over"), testing::Not(HasSubstr("games in"))))
            << command;
        EXPECT_FALSE(std::filesystem::exists(output)) << command;
    }
}

TEST(TinyGames, OneThatIsShorterThanAnOpeningIsPlayed) {
    const Scratch scratch;
    const std::string rules = scratch.with("x.ini", "[x:chess]\nnMoveRule = 1\nnMoveRuleTypes = -");
    const Ran ran = run(fmt::format("selfplay {} --games 2 --json -o {}", rules, scratch / "a"));
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(parse_json(ran.out)["games"], 2);
}

TEST(TinyGames, NamesInOtherScriptsGetFoldersOfTheirOwn) {
    const Scratch scratch;
    const Path before = std::filesystem::current_path();
    std::filesystem::current_path(scratch / "");
    for (const std::string name : {"将棋", "象棋"}) {
        const std::string rules = scratch.with("x.ini", "[" + name + ":gardner]\n");
        run("train --rounds 1 --games 10 --gate-games 2 --nodes 10 " + rules);
        EXPECT_TRUE(std::filesystem::exists("training/" + name + "/weights.json"));
    }
    std::filesystem::current_path(before);
}

}  // namespace fairylab::test
