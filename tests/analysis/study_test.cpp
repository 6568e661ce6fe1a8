#include "analysis/study/study.hpp"

#include "helpers.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

StudyPlan small_plan(const std::string& folder) {
    return {
        variant("skirmish"), {"tiny", {20, 20}, 10, 60, {1, 12, 60, 58, 1000}, 10, 80, {20, 100}}, folder};
}

struct ImpatientMonitor : Monitor {
    void advance() override { --patience; }
    [[nodiscard]] bool stop_requested() const override { return patience <= 0; }

    std::atomic<int> patience = 100;
};

}  // namespace

TEST(Study, ResumesToTheSameAnswer) {
    const Scratch scratch;
    Monitor monitor;
    ImpatientMonitor impatient;
    run_study(small_plan(scratch / "straight"), monitor);
    EXPECT_THROW(run_study(small_plan(scratch / "stopped"), impatient), Interrupted);
    EXPECT_FALSE(std::filesystem::exists(scratch / "stopped/study.json"));
    run_study(small_plan(scratch / "stopped"), monitor);
    for (const std::string name :
         {"study.json", "weights.json", "book.json", "values/imbalance-80.jsonl.zst", "values/values.csv"}) {
        EXPECT_TRUE(read_bytes(scratch / "stopped/" + name) == read_bytes(scratch / "straight/" + name))
            << name;
    }
}

TEST(Study, ItsLogsGiveTheSameAnswersAndShareNoOpenings) {
    const Scratch scratch;
    Monitor monitor;
    run_study(small_plan(scratch / "s"), monitor);
    const Json study = parse_json(read_bytes(scratch / "s/study.json"));
    const std::string fresh =
        scratch / "s/values/regression-80.jsonl.zst " + scratch / "s/values/imbalance-80.jsonl.zst";
    // Only a study can add a warning about its training.
    for (const Json& change : Json::diff(parse_json(run("values --json " + fresh).out), study["values"]))
        EXPECT_EQ(change["path"], "/warnings/-") << change;
    EXPECT_EQ(study["games"], 140);
    // Nor do the balance games alone say what a pawn is worth.
    for (const Json& change : Json::diff(
             parse_json(run("balance --json " + scratch / "s/balance.jsonl.zst").out), study["balance"]))
        EXPECT_THAT(text_field(change, "path"), testing::StartsWith("/variants/0/edge_in_pawns"));
    std::set<std::uint64_t> groups;
    const std::vector<Path> logs{scratch / "s/training-1.jsonl.zst", scratch / "s/training-2.jsonl.zst",
                                 scratch / "s/values/calibration-1.jsonl.zst",
                                 scratch / "s/values/regression-80.jsonl.zst",
                                 scratch / "s/values/imbalance-80.jsonl.zst"};
    read_games(logs, monitor, [&](const LoggedGame& game) { groups.insert(game.group()); });
    EXPECT_EQ(groups.size(), 20U + 20 + 6 + 20 + 19);

    StudyPlan other = small_plan(scratch / "s");
    other.seed = 2;
    EXPECT_THAT(refusal_of([&] { run_study(other, monitor); }), HasSubstr("was made with seed 1, not 2"));
}

TEST(Study, TellsAStrongerArmyFromTheFirstMove) {
    const Scratch scratch;
    Monitor monitor;
    StudyPlan plan = small_plan(scratch / "s");
    plan.variant = variant_from_text("[odds:gardner]\nstartFen = rnbqk/ppppp/5/PPPPP/R3K w - - 0 1");
    plan.effort.balance_games = 30;
    const Json balance = to_json(run_study(plan, monitor).balance)["variants"][0];
    EXPECT_EQ(balance["swapped_games"], 30);
    EXPECT_THAT(text_field(balance, "verdict"), HasSubstr("Black's army is the stronger"));
}

TEST(Study, AQuickOneIsAtLeastTwoThousandGames) {
    EXPECT_GE(effort_named("quick").most_games(), 2000U);
}

}  // namespace fairylab::test
