// Folders that release 0.1.0 left: finished, and killed part of the way.
#include "small_jobs.hpp"

namespace fairylab::test {
namespace {

struct OldJob {
    std::string folder;
    std::string answer;  ///< the file that holds it
    std::string words;   ///< `@` stands for the folder with the definitions
};

const std::vector<OldJob> kOldJobs{
    {"study", "study.json", "study @mini.ini"},
    {"train", "train.json", "train @tiny.ini --games 30,300 --rounds 2 --gate-games 10 --nodes 20"},
    {"values", "values.json", "values @tiny.ini --nodes 20,30 --games 60"},
    {"balance", "results.json",
     "balance @tiny.ini --reference none --weights default --nodes 30 --games 400"},
    {"improve", "improve-decisive.json",
     "improve @tiny.ini --aim decisive --weights default --nodes 20 --games 200 --change nMoveRule=1 "
     "--change "
     "nMoveRule=2 --change nMoveRule=6 --change stalemateValue=loss"},
    {"batch", "results.json", "batch @job.json"},
    {"spsa", "spsa.json",
     "spsa @tiny.ini --nodes 20 --opening-plies 2 --games 256 --check-games 10 --tune quiescence_margin"}};

std::ostream& operator<<(std::ostream& out, const OldJob& job) {
    return out << job.folder;
}

class OldFolder : public testing::TestWithParam<OldJob> {
protected:
    Ran resume(const std::string& name, const std::string& flags = "") {
        std::filesystem::copy(
            old / name, scratch / name,
            std::filesystem::copy_options::recursive | std::filesystem::copy_options::skip_existing);
        std::string words = GetParam().words;
        words.replace(words.find('@'), 1, old / "");
        Ran ran = run(fmt::format("{} -o {} {}", words, scratch / name, flags));
        EXPECT_EQ(ran.status, 0) << ran.err;
        return ran;
    }

    /// Every field that the release gave must have the value that it gave. Sentences may be reworded.
    void expect_old_answer(const std::string& name) {
        const auto answer_in = [](const Path& folder) {
            return parse_json(read_bytes(folder / GetParam().answer));
        };
        const Json then = answer_in(old / GetParam().folder);
        for (const Json& change : Json::diff(then, answer_in(scratch / name))) {
            const std::string& path = text_field(change, "path");
            if (change["op"] == "add" || path.ends_with("/verdict") ||
                path.find("/warnings/") != std::string::npos)
                continue;
            // That one is now among the notes.
            if (path.ends_with("/faults/0") && then[Json::json_pointer(path)]["kind"] == "undefended_pawn")
                continue;
            // A build with other vector instructions adds in another order, and so rounds the last digits
            // otherwise.
            ASSERT_TRUE(change["op"] == "replace" && change["value"].is_number_float()) << change;
            const double value = then[Json::json_pointer(change["path"])];
            EXPECT_NEAR(change["value"], value, 1e-9 * std::abs(value)) << change;
        }
    }

    const Path old = FAIRYLAB_OLD_FOLDERS;
    Scratch scratch;
};

}  // namespace

TEST_P(OldFolder, AFinishedOneOpensWholeAndPlaysNothing) {
    const std::string name = GetParam().folder;
    const Ran report =
        run(fmt::format("report {} --json -o {}", (old / name).string(), scratch / "report.html"));
    ASSERT_EQ(report.status, 0) << report.err;
    EXPECT_THAT(parse_json(report.out)["missing"], testing::IsEmpty());
    EXPECT_EQ(
        run(fmt::format("export {} --sample 5 -o {}", (old / name).string(), scratch / "games.pgn")).status,
        0);

    EXPECT_THAT(resume(name).err, testing::Not(HasSubstr("games in")));
    expect_old_answer(name);
    auto logs = files_of(old / name);
    std::erase_if(logs, [](const auto& file) { return !jobs::is_log(file.first); });
    EXPECT_THAT(differences_from(logs, scratch / name), testing::IsEmpty());
}

TEST_P(OldFolder, AHalfDoneOneKeepsItsGamesAndIsFinished) {
    const std::string name = GetParam().folder + "-half";
    if (kSanitized && name == "study-half") GTEST_SKIP() << "it takes a thousand games and a book";
    resume(name, "--allow-other-engine");
    EXPECT_TRUE(exists(Path(scratch / name) / GetParam().answer));
    for (const auto& [file, text] : files_of(old / name))
        EXPECT_TRUE(!jobs::is_log(file) || read_bytes(scratch / name + "/" + file).starts_with(text)) << file;
}

INSTANTIATE_TEST_SUITE_P(Release, OldFolder, testing::ValuesIn(kOldJobs),
                         [](const auto& test) { return test.param.folder; });

TEST(OldFolders, AnUnfinishedStudyHasAReportAndAPlan) {
    const Scratch scratch;
    const Path old = FAIRYLAB_OLD_FOLDERS;
    EXPECT_THAT(run(fmt::format("report {} -o {}", (old / "study-early").string(), scratch / "r.html")).out,
                HasSubstr("mini: no piece values, no balance, no openings, with 5"));
    const Json plan = parse_json(
        run(fmt::format("study {0}mini.ini -o {0}study-half --dry-run --json", (old / "").string())).out);
    EXPECT_EQ(plan["games_done"], 4835);
}

}  // namespace fairylab::test
