// Messages name the true cause, and advise only what can be done.
#include "cli/commands/commands.hpp"
#include "helpers.hpp"
#include "support/command.hpp"

namespace fairylab::test {
namespace {

using testing::AllOf;
using testing::Not;

/// The text of a source file's string literals.
std::string literals_in(const Path& source) {
    std::string literals;
    const std::string text = read_text_file(source);
    for (const std::string_view line : split_lines(text)) {
        const auto parts = split(line, '"');
        for (std::size_t inside = 1; inside + 1 < parts.size() && !line.starts_with("//"); inside += 2) {
            const bool is_example = parts[inside].find("  fairylab ") != std::string_view::npos;
            if (!is_example) literals.append(parts[inside]).append(parts[inside + 1].empty() ? "" : " ");
        }
    }
    return literals;
}

}  // namespace

/// `run` checks the messages that the tests provoke, on the very command. This finds the rest.
TEST(Messages, NameOnlyFlagsThatExist) {
    const Path root = data_file("../..");
    const std::vector<cli::Command> commands = cli::all_commands();
    int checked = 0;
    for (const char* layer :
         {"support", "engine", "selfplay", "jobs", "tuner", "analysis", "cli/commands", "cli/print"}) {
        for (const Path& source : std::filesystem::recursive_directory_iterator(root / layer)) {
            const std::string stem = source.stem();
            // These two speak to other programs, or of all commands.
            if (source.extension() != ".cpp" || stem == "slurm" || stem == "man" || stem == "complete")
                continue;
            const auto is_its_file = [&](const cli::Command& command) {
                return source.parent_path().filename() == "commands" && command.name.starts_with(stem);
            };
            const bool is_shared = std::ranges::none_of(commands, is_its_file);
            for (const std::string& flag : flags_named_in(literals_in(source))) {
                ++checked;
                EXPECT_TRUE(std::ranges::any_of(commands,
                                                [&](const cli::Command& command) {
                                                    return (is_shared || is_its_file(command)) &&
                                                           has_flag(command, flag);
                                                }))
                    << source << " names " << flag;
            }
        }
    }
    EXPECT_GT(checked, 40);
}

TEST(Messages, OfSharedCodeFitEveryCommandThatUsesIt) {
    for (const cli::Command& command : cli::all_commands()) {
        for (const auto& [use, advice] : {std::pair("--openings", "--book-plies"),
                                          {"--openings", "--strict"},
                                          {"--dry-run", "--allow-other-engine"},
                                          {"--dry-run", "-o"}})
            EXPECT_TRUE(!has_flag(command, use) || has_flag(command, advice))
                << command.name << ' ' << advice;
    }
}

TEST(Messages, SayWhyAFolderCannotBeMade) {
    const Scratch scratch;
    EXPECT_THAT(run("values gardner -o " + scratch.with("file", "") + "/values").err,
                HasSubstr("file/values: cannot make the folder: Not a directory"));
}

TEST(Messages, NameTheHashThatDoesNotFitInMemory) {
    if (kSanitized) GTEST_SKIP() << "the sanitizer cannot start under such a limit";
    EXPECT_THAT(
        output_of({"sh", "-c",
                   "ulimit -v 4000000; " FAIRYLAB_PROGRAM " match chess --games 2 --threads 1 --engine "
                   "builtin,option.Hash=16384 --engine builtin 2>&1; true"}),
        HasSubstr("out of memory for a Hash of 16384 MB"));
}

TEST(Messages, NeverSuggestASectionAsItsOwnParent) {
    const std::string message = refusal_of([] { variant_from_text("[mygame2:mygame]\n"); });
    EXPECT_THAT(message, AllOf(HasSubstr("'mygame' is unknown"), Not(HasSubstr("mean 'mygame2'"))));
}

TEST(Messages, AdviseLoweringAFlagOnlyIfItCanBeLowered) {
    const Scratch scratch;
    const std::string words =
        fmt::format("book build {} -o {} --min-games ", scratch.with("a.pgn", "1. e4 1-0\n\n1. d4 0-1\n"),
                    scratch / "b.json");
    EXPECT_THAT(run(words + "3").err, HasSubstr("lower --min-games"));
    EXPECT_THAT(run(words + "2").err, AllOf(HasSubstr("give more games"), Not(HasSubstr("--min-games"))));
}

TEST(Messages, ShowAPiecesRangeAndItsWholeName) {
    const Scratch scratch;
    const auto shown = [&](const std::string& moves) {
        const std::string out =
            run("variants " + scratch.with("a.ini", "[a:chess]\ncustomPiece1 = n:" + moves +
                                                        "\npieceNames = n:Promoted_Footsoldier"))
                .out;
        EXPECT_THAT(out, HasSubstr("Promoted Footsoldier"));
        return std::ranges::count(out, '.');
    };
    EXPECT_NE(shown("R4"), shown("R"));
    EXPECT_NE(shown("R4"), shown("R5"));
}

TEST(Messages, GiveZeroNoSign) {
    EXPECT_EQ(decimal_text(-0.004, 2), "0.00");
    EXPECT_EQ(decimal_text(-0.006, 2), "-0.01");
}

TEST(Messages, CallAGoalSquareNoFlag) {
    const Scratch scratch;
    const Ran ran =
        run(fmt::format("balance {} --weights default --reference none --games 4 --nodes 50 -o {}",
                        case_file("hexapawn.ini"), scratch / "out"));
    EXPECT_THAT(ran.out, AllOf(HasSubstr("Ended by reaching the goal"), Not(HasSubstr("flag"))));
}

}  // namespace fairylab::test
