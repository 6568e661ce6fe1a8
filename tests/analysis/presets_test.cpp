// What every command that plays can do, because it is a job.
#include "small_jobs.hpp"

namespace fairylab::test {
namespace {

using testing::IsEmpty;

class EveryJob : public testing::TestWithParam<std::string> {
protected:
    Ran in(const std::string& folder, const std::string& flags = "") {
        Ran ran = run(words + folder + " " + flags);
        EXPECT_EQ(ran.status, 0) << ran.err;
        return ran;
    }

    /// The sanitizers have no time to run the two searches many times over.
    static bool is_too_slow() { return kSanitized && (GetParam() == "search" || GetParam() == "invent"); }

    Scratch scratch;
    std::string words = small_job_words(scratch, GetParam());
};

std::uint64_t games_below(const Path& folder) {
    std::uint64_t games = 0;
    for (const Path& log : jobs::logs_in(folder)) games += jobs::games_in(log);
    return games;
}

struct GameCounter : Monitor {
    void advance() override { games += is_playing; }
    void begin(std::string_view /*task*/, std::string_view /*unit*/, std::uint64_t /*done*/,
               std::uint64_t total) override {
        is_playing = total > 0;
    }
    bool is_playing = false;
    int games = 0;
};

int games_played_for(const StudyPlan& plan) {
    GameCounter counter;
    run_study(plan, counter);
    return counter.games;
}

}  // namespace

TEST_P(EveryJob, SaysItsGamesFirstAndADryRunWritesNothing) {
    const Json plan = parse_json(in("out", "--dry-run --json").out);
    EXPECT_FALSE(std::filesystem::exists(scratch / "out"));
    EXPECT_THAT(in("out").err, HasSubstr(fmt::format("In all: {} games,", plan["games"].get<int>())));
    // A training's last match may prove needless, and a search may find fewer candidates than it has room
    // for.
    const std::map<std::string, double> slack{
        {"train", 4}, {"study", 4}, {"search", plan["games"].get<double>() / 3}};
    EXPECT_NEAR(plan["games"], static_cast<double>(games_below(scratch / "out")),
                slack.contains(GetParam()) ? slack.at(GetParam()) : 0);
    const Json status = parse_json(run("batch status --json " + scratch / "out").out);
    EXPECT_EQ(status["state"], "done");
    EXPECT_EQ(status["hash"], plan["hash"]);
    EXPECT_THAT(in("out").err, testing::Not(HasSubstr("games in")));
}

TEST_P(EveryJob, ShardsGiveTheFolderOfOneMachine) {
    if (is_too_slow()) GTEST_SKIP();
    in("whole", "--threads 1");
    for (const std::string number : {"1", "2", "3"}) {
        in(number, fmt::format("--shard {}/3", number));
        in("shared", fmt::format("--shard {}/3", number));
    }
    EXPECT_FALSE(std::filesystem::exists(scratch / "shared/results.json"));
    EXPECT_THAT(run(fmt::format("batch merge {0}1 {0}3 -o {0}merged", scratch / "")).err,
                HasSubstr("shard 2/3 is missing"));
    for (const std::string merge : {"{0}3 {0}1 {0}2 -o {0}merged", "{0}shared"}) {
        const Ran ran = run("batch merge " + fmt::format(fmt::runtime(merge), scratch / ""));
        ASSERT_EQ(ran.status, 0) << ran.err;
        EXPECT_THAT(ran.err, testing::Not(HasSubstr("games in")));
    }
    for (const std::string folder : {"merged", "shared"})
        EXPECT_THAT(differences_from(files_of(scratch / "whole"), scratch / folder), IsEmpty());
}

TEST_P(EveryJob, HasAReportAndExports) {
    in("part", "--shard 2/2");
    EXPECT_THAT(run("report " + scratch / "part").out, HasSubstr("games played"));
    in("out");
    EXPECT_THAT(parse_json(run("report --json " + scratch / "out").out)["missing"], IsEmpty());
    EXPECT_EQ(read_bytes(scratch / "out/report.html").find("There are no findings"), std::string::npos);
    const auto exported = [&](const char* file) {
        return run(fmt::format("export {0}out --json -o {0}{1}", scratch / "", file));
    };
    EXPECT_EQ(parse_json(exported("all.pgn").out)["games"], games_below(scratch / "out"));
    const Ran positions = exported("some.epd");
    EXPECT_GT(parse_json(positions.out)["positions"], 100);
    EXPECT_EQ(positions.err.find("other rules too") != std::string::npos,
              GetParam() == "improve" || GetParam() == "search" || GetParam() == "invent");
}

TEST_P(EveryJob, ADamagedFileIsNamedAndMadeAgain) {
    if (is_too_slow()) GTEST_SKIP();
    in("out");
    const auto sound = files_of(scratch / "out");
    int turn = 0;
    std::set<std::string> kinds;
    for (const auto& [name, text] : sound) {
        // One file of each name will do, and for the sanitizers a third of those.
        if (!kinds.insert(Path(name).filename()).second || (++turn % 3 != 0 && kSanitized)) continue;
        std::string damaged = text.substr(0, text.size() * 2 / 3);
        if (name.ends_with(".zst") && turn % 2 == 0)
            damaged += "\xFF\xFF\xFF\xFF" + text.substr(damaged.size() + 4);
        static_cast<void>(scratch.with("out/" + name, damaged));
        EXPECT_THAT(in("out").err, HasSubstr(name));
        EXPECT_THAT(differences_from(sound, scratch / "out"), IsEmpty()) << name;
    }
}

INSTANTIATE_TEST_SUITE_P(Presets, EveryJob, testing::ValuesIn(kPresets),
                         [](const auto& test) { return test.param; });

TEST(Presets, AStudyKeepsItsGamesForAnotherBudgetOrEffort) {
    const Scratch scratch;
    StudyPlan plan = std::get<StudyPlan>(small_job("study", scratch / "s"));
    plan.nodes = {30};
    EXPECT_EQ(games_played_for(plan), 24 + 12 + 20 + 12);
    plan.nodes = {10, 30};
    EXPECT_EQ(games_played_for(plan), 20 + 12);
    const auto first = files_of(scratch / "s");

    // The same training and calibration, but more games for the balance.
    StudyPlan more = plan;
    more.effort.name = "more";
    more.effort.balance_games = 20;
    EXPECT_EQ(games_played_for(more), 2 * 8);
    const Json answer = parse_json(read_bytes(scratch / "s/study.json"));
    EXPECT_EQ(answer["balance"]["trends"][0]["base_nodes"], 10);
    EXPECT_EQ(answer["values"]["budgets"].size(), 2U);
    EXPECT_EQ(answer["games"], 24 + 12 + 2 * (20 + 20));
    more.folder = scratch / "fresh";
    games_played_for(more);
    for (const std::string name : {"/study.json", "/weights.json", "/book.json", "/values/values.csv"})
        EXPECT_TRUE(read_bytes(scratch / "s" + name) == read_bytes(scratch / "fresh" + name)) << name;

    EXPECT_EQ(games_played_for(plan), 0);
    EXPECT_THAT(differences_from(first, scratch / "s"), IsEmpty());
}

TEST(Presets, AStudyPlaysADeletedLogAgain) {
    const Scratch scratch;
    const StudyPlan plan = std::get<StudyPlan>(small_job("study", scratch / "s"));
    games_played_for(plan);
    const auto whole = files_of(scratch / "s");
    for (const std::string name : {"balance-30", "training-1", "values/imbalance-20"})
        std::filesystem::remove(scratch / "s/" + name + ".jsonl.zst");
    EXPECT_EQ(games_played_for(plan), 12 + 20 + 14);
    EXPECT_THAT(differences_from(whole, scratch / "s"), IsEmpty());
    EXPECT_THAT(run(fmt::format("values {} -o {}", data_file("tiny.ini").string(), scratch / "s")).err,
                HasSubstr("belongs to another command"));
}

TEST(Presets, ALowerBudgetKeepsTheCalibrationOfValues) {
    const Scratch scratch;
    const std::string words =
        fmt::format("values {} --games 20 -o {} --nodes ", data_file("tiny.ini").string(), scratch / "v");
    ASSERT_EQ(run(words + "8").status, 0);
    EXPECT_THAT(run(words + "4,8").err, HasSubstr(": 20 games in"));
}

TEST(Presets, OtherRulesAndSeedsAreRefusedBeforeAnythingIsWritten) {
    for (const std::string command : {"study", "train", "values"}) {
        const Scratch scratch;
        ASSERT_EQ(run(small_job_words(scratch, command) + "out").status, 0);
        const auto before = files_of(scratch / "out");
        const auto refusal = [&](const std::string& words) {
            const Ran ran = run(fmt::format("{} {} -o {}", command, words, scratch / "out"));
            EXPECT_EQ(ran.status, 2);
            return ran.err;
        };
        const std::string tiny = data_file("tiny.ini");
        EXPECT_THAT(refusal(tiny + " --seed 2"),
                    HasSubstr("made with seed 1, not 2; choose another folder with -o"));
        EXPECT_THAT(refusal("gardner --dry-run"), HasSubstr("made with rules "));
        EXPECT_THAT(refusal(tiny + " --weights prior"), HasSubstr("began from other weights"));
        EXPECT_TRUE(files_of(scratch / "out") == before);
        static_cast<void>(scratch.with("out/settings.json", "{"));
        EXPECT_THAT(refusal(tiny + " --seed 2"), HasSubstr("plan.json: this work on"));
    }
}

TEST(Presets, EachCommandTakesTheFlagsOfAJob) {
    const Scratch scratch;
    for (const auto& [words, games] : std::map<std::string, int>{
             {"study gardner --nodes 100,200", 4 * (1500 + 300) + 100 + 3200 + 2 * (2200 + 400) + 300},
             {"values gardner", 3200 + 21'000 + 1680 + 80 + 1312},
             {"train chess --nodes 100", 7000 + 4 * 400},
             {"values chess --nodes 100,200 --games 500", 3200 + 2 * 500},
             {"values chess --precision 0.1", 3200 + 22'000},
             {"balance chess --games 400", 8 * 310 + 400 + 100},
             {"improve chess --aim fair --change castling=false --weights default --nodes 100,200",
              2 * 2 * 1000}}) {
        const std::string call = fmt::format("{} -o {} ", words, scratch / "out");
        EXPECT_EQ(parse_json(run(call + "--dry-run --json").out)["games"], games) << words;
        EXPECT_THAT(run(call + "--shard 1/2 --slurm").err, HasSubstr("only one of --slurm and --shard"));
        EXPECT_FALSE(std::filesystem::exists(scratch / "out"));
    }
}

}  // namespace fairylab::test
