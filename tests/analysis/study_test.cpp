#include "analysis/study/study.hpp"

#include "analysis/sizing.hpp"
#include "engine/eval/default_weights.hpp"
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
        EXPECT_THAT(text_field(change, "path"),
                    testing::ContainsRegex("^/variants/0/(edge_in_pawns|pawns_nodes)"));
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

TEST(Study, AQuickOneWarnsOfAnArmyWithNewPieces) {
    const auto warnings_with = [](const std::string& black) {
        const Scratch scratch;
        Monitor monitor;
        StudyPlan plan = small_plan(scratch / "s");
        plan.variant = variant_from_text(
            fmt::format("[x:gardner]\nfers = f\nstartFen = {}/ppppp/5/PPPPP/RNBQK w - - 0 1", black));
        return join(run_study(plan, monitor).balance.contenders.front().budgets.back().warnings, " ");
    };
    EXPECT_THAT(warnings_with("rnfqk"), HasSubstr("misplays new pieces"));
    EXPECT_THAT(warnings_with("rnnqk"), testing::Not(HasSubstr("misplays")));
}

TEST(Study, ItsEnginesShareALadderBesideChess) {
    const Scratch scratch;
    Monitor monitor;
    StudyPlan plan = small_plan(scratch / "s");
    plan.effort.values.engines = 2;
    plan.effort.ladder = {.values = {{20, 96}, {40, 20}}, .balance = {{20, 40}, {80, 24}}, .depth = {40, 20}};
    const Json answer = to_json(plan, run_study(plan, monitor));
    std::uint64_t logged = 0;
    for (const Path& log : jobs::logs_in(plan.folder)) logged += jobs::games_in(log);
    EXPECT_EQ(answer["games"], logged);
    EXPECT_NE(read_bytes(scratch / "s/training-1.jsonl.zst"),
              read_bytes(scratch / "s/engine-2/training-1.jsonl.zst"));

    const Json& values = answer["values"];
    // Each engine has too few games for points of its own, so their luck is not claimed.
    EXPECT_EQ(values["engines"], 1);
    EXPECT_EQ(values["imbalance_games"], 116);
    EXPECT_EQ(values["ladder"][1]["games"], 20);
    EXPECT_TRUE(values["pieces"][0].contains("trend"));

    const Json& balance = answer["balance"];
    EXPECT_EQ(balance["variants"][1]["games"], 24);
    EXPECT_EQ(balance["variants"][1]["replicates"], 2);
    EXPECT_EQ(balance["variants"][1]["depth_nodes"], 40);
    EXPECT_EQ(balance["reference"][1]["variant"], "chess");
    EXPECT_THAT(text_field(balance["trends"][0], "text"), testing::StartsWith("From 20 to 80 nodes a move"));

    ASSERT_EQ(run(fmt::format("batch {0}s/plan.json -o {0}again", scratch / "")).status, 0);
    EXPECT_EQ(parse_json(read_bytes(scratch / "again/study.json")), answer);
}

TEST(Study, MinutesSizeIt) {
    const Weights chess = default_weights(variant("chess"));
    const auto cheapest_games = [](const Effort& effort) {
        return static_cast<double>(effort.ladder.values[0].games);
    };
    EXPECT_NEAR(cheapest_games(effort_for_minutes(6, chess)) / cheapest_games(effort_for_minutes(2, chess)),
                3, 0.01);
    EXPECT_EQ(effort_for_minutes(120, chess).name, "standard");
    const Effort quick = laddered_effort("quick");
    EXPECT_LT(cheapest_games(fitted_to_game(quick, default_weights(variant("classic-average")))),
              0.6 * cheapest_games(quick));
    EXPECT_THAT(run("study chess --minutes 5 --effort quick").err, HasSubstr("with --minutes"));
}

TEST(Study, AQuickOneIsAtLeastTwoThousandGames) {
    EXPECT_GE(effort_named("quick").most_games(), 2000U);
}

}  // namespace fairylab::test
