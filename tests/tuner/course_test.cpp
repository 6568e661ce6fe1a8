#include "engine/eval/weights_file.hpp"
#include "engine/network/network.hpp"
#include "small_jobs.hpp"
#include "tuner/network/learner.hpp"
#include "tuner/training/gate.hpp"

namespace fairylab::test {
namespace {

MatchScore score_of_pairs(const std::array<int, 5>& pairs) {
    const int draws = pairs[1] + 2 * pairs[2] + pairs[3];
    return MatchScore::from_json(parse_json(compact_text({{"pairs", pairs},
                                                          {"forfeits", {0, 0}},
                                                          {"draws", draws},
                                                          {"losses", 2 * pairs[0] + pairs[1]},
                                                          {"wins", 2 * pairs[4] + pairs[3]}})));
}

Json answer_to(const std::string& words) {
    const Ran ran = run(words + " --json");
    EXPECT_EQ(ran.status, 0) << ran.err;
    return parse_json(ran.out);
}

}  // namespace

TEST(Gate, AsksForMoreThanALead) {
    EXPECT_FALSE(passes_gate(score_of_pairs({16, 7, 1, 8, 18}))) << "44 wins to 39";
    EXPECT_TRUE(passes_gate(score_of_pairs({5, 7, 14, 10, 14})));
    EXPECT_TRUE(passes_gate(score_of_pairs({0, 0, 0, 0, 4})));
    EXPECT_FALSE(passes_gate(score_of_pairs({0, 0, 0, 0, 1})));
    EXPECT_FALSE(passes_gate(score_of_pairs({0, 0, 50, 0, 0})));
}

TEST(Gate, ANetworkPaysForItsTimeInNodes) {
    const Weights linear = prior_weights(variant("gardner"));
    const Weights holder = linear.with_network(random_network(linear.variant()->rules(), 256, 1));
    const auto first_game = [&](RunSettings settings) {
        settings.players = {settings.players.back()};
        std::string line;
        Monitor monitor;
        play_run(settings, {1}, monitor, [&](const GameRecord& game) { line = to_line(game); });
        return line;
    };
    const std::uint64_t cost = node_cost_percent(holder);
    EXPECT_GT(cost, 110U);
    EXPECT_EQ(first_game(gate_settings(Purpose::Tuning, linear, holder, 1, 3 * cost)),
              first_game(jobs::self_play(Purpose::Tuning, holder, 1, 300)));
}

TEST(Schedule, ALongerTrainingHasTheRoundsOfAShorter) {
    for (const int seconds : {1, 16, 100, 1200, 1210, 50'000, kLongestCourse}) {
        const std::vector<Period> periods = periods_within(seconds);
        const std::vector<Period> longest = periods_within(kLongestCourse);
        EXPECT_EQ(periods.back().to, seconds);
        for (std::size_t i = 0; i < periods.size(); ++i) {
            EXPECT_EQ(periods[i].from, longest[i].from);
            EXPECT_GE(periods[i].seconds(), periods[i].to / 9.0);
            EXPECT_LT(periods[i].parts().size(), 100U);
        }
    }
}

TEST(TimedTraining, IsTheSameAfterAStopAndOnAnyThreadsAndKeepsCompactGames) {
    const Scratch scratch;
    const std::string words =
        fmt::format("train {} --nodes 2000 -o {}", data_file("tiny.ini").string(), scratch / "");
    const Json whole = answer_to(words + "whole --minutes 0.04 --threads 1");
    answer_to(words + "grown --minutes 0.02");
    answer_to(words + "grown --minutes 0.04");
    EXPECT_THAT(differences_from(files_of(scratch / "whole"), scratch / "grown"), testing::IsEmpty());
    EXPECT_EQ(whole["rounds"].size(), 1U);
    EXPECT_THAT(run(words + "whole --minutes 1 --games 10").err, HasSubstr("--games"));

    const std::string compact = scratch / "whole/timed/games-0s-1.jsonl.zst";
    const Json exported = answer_to(fmt::format("export {} -o {}", compact, scratch / "full.jsonl"));
    EXPECT_EQ(exported["games"], jobs::games_in(compact));
    EXPECT_THAT(read_text_file(scratch / "full.jsonl"), HasSubstr(R"("positions":[{"fen":)"));
    answer_to(fmt::format("export {} -o {}", compact, scratch / "a.pgn"));
    answer_to(fmt::format("export {} {} -o {}", scratch / "full.jsonl", compact, scratch / "b.pgn"));
    EXPECT_EQ(read_text_file(scratch / "a.pgn"), read_text_file(scratch / "b.pgn"));
}

TEST(TimedTraining, MakesAgainWhatIsLostAndSurvivesACleanSweep) {
    const Scratch scratch;
    const std::string words = fmt::format("train {} --nodes 2000 -o {} --minutes ",
                                          data_file("tiny.ini").string(), scratch / "out");
    answer_to(words + "0.04");
    const auto whole = files_of(scratch / "out");
    for (const char* name : {"games-0s-1.jsonl.zst", "weights-2s.json"})
        std::filesystem::remove(scratch / "out/timed/" + name);
    answer_to(words + "0.04");
    EXPECT_THAT(differences_from(whole, scratch / "out"), testing::IsEmpty());

    Json round = parse_json(whole.at("timed/round-2s.json"));
    round["check"] = to_json(score_of_pairs({0, 0, 0, 0, 20}));
    static_cast<void>(scratch.with("out/timed/round-2s.json", pretty_text(round)));
    const Json elo = answer_to(words + "0.04")["gain"]["elo"];
    EXPECT_GT(elo["high"], elo["value"]);
    EXPECT_THAT(answer_to("report " + scratch / "out")["missing"], testing::IsEmpty());
    EXPECT_THAT(run(words + "0.02").err, HasSubstr("later rounds"));
}

TEST(TimedTraining, PlaysGatesThatCanBePassedAndIsReportedBeforeItsEnd) {
    const Scratch scratch;
    const Json training = answer_to(fmt::format("train {} --nodes 20000 --minutes 0.02 -o {}",
                                                data_file("tiny.ini").string(), scratch / "out"));
    EXPECT_EQ(MatchScore::from_json(training["rounds"][0]["gate"]).games(), kFewestGateGames);
    for (const char* name : {"results.json", "train.json", "weights.json"})
        std::filesystem::remove(scratch / "out/" + name);
    answer_to("report " + scratch / "out");
    EXPECT_THAT(read_text_file(scratch / "out/report.html"), HasSubstr("of 1 rounds"));
}

TEST(TimedTraining, LearnsANetworkThatBeatsThePriorAtEqualCost) {
    if (kSanitized) GTEST_SKIP() << "it takes half a minute without the sanitizers";
    const Scratch scratch;
    const Json training = answer_to("train breakthrough --minutes 1 -o " + scratch / "out");
    EXPECT_GT(training["gain"]["units"], 0);
    const Json match = answer_to(fmt::format(
        "match breakthrough --nodes 200 --games 400 --engine builtin,weights={},option.EqualCost=true "
        "--engine builtin,weights=prior",
        scratch / "out/weights.json"));
    EXPECT_GT(match["elo"]["low"], 30);
    EXPECT_EQ(run("report " + scratch / "out").status, 0);
    EXPECT_THAT(read_text_file(scratch / "out/report.html"), HasSubstr("It ended with a network of"));
}

TEST(TimedTraining, ThatDivergesKeepsTheLastGoodNetworkButNoHarmfulOne) {
    if (kSanitized) GTEST_SKIP() << "a network needs thousands of games";
    const Scratch scratch;
    const Weights linear = prior_weights(variant("gardner"));
    const Weights harmful = linear.with_network(random_network(linear.variant()->rules(), 64, 1));
    RunSettings games = jobs::self_play(Purpose::Tuning, linear, 1, 10);
    games.compact = true;
    RecordingMonitor monitor;
    LearningStep step{.logs = {{scratch / "games.jsonl", 5000}}, .scratch = scratch / "samples"};
    play_run(games, {5000, LogTarget{step.logs.front().path}}, monitor,
             [&](const GameRecord& game) { step.plies += game.plies.size(); });
    const Weights good = learn(linear, linear, step, monitor);
    ASSERT_TRUE(good.network());
    step.rate = HUGE_VAL;
    EXPECT_EQ(learn(good, linear, step, monitor).network(), good.network());
    EXPECT_THAT(monitor.warnings, testing::ElementsAre(HasSubstr("diverged")));
    EXPECT_EQ(learn(harmful, harmful, step, monitor).network(), nullptr);
}

TEST(Models, KeepTheirNetworkThroughLogsTuningAndJobs) {
    const Scratch scratch;
    const std::string tiny = data_file("tiny.ini");
    const VariantPtr rules = Catalogue().find_name_or_file(tiny);
    const Weights model = prior_weights(rules).with_network(random_network(rules->rules(), 64, 1));
    const std::string file = scratch.with("model.json", weights_file_text(model, "a test"));
    const auto has_it = [&](const std::string& name) {
        const NetworkPtr network = read_weights_file(rules, scratch / name).network();
        return network && network->weights() == model.network()->weights();
    };
    answer_to(fmt::format("selfplay {} --games 40 --nodes 20 --weights {} -o {}", tiny, file,
                          scratch / "games.jsonl"));
    EXPECT_THAT(
        run(fmt::format("selfplay {} --games 40 --nodes 20 -o {}", tiny, scratch / "games.jsonl")).err,
        HasSubstr("other players"));
    answer_to(fmt::format("tune {} -o {}", scratch / "games.jsonl", scratch / "tuned.json"));
    EXPECT_TRUE(has_it("tuned.json"));

    StudyPlan study = std::get<StudyPlan>(small_job("study", scratch / "unused"));
    study.first_weights = model;
    study.effort.training_seconds = 1;
    const Json answer = answer_to(fmt::format(
        "batch {} -o {}", scratch.with("plan.json", pretty_text(plan_of(study).record)), scratch / "study"));
    EXPECT_EQ(answer["training"]["rounds"].size(), 1U);
    EXPECT_TRUE(has_it("study/weights.json"));
    EXPECT_TRUE(has_it("study/values/weights-1.json"));
}

TEST(Models, AStudyDoesNotTrainOnWhatIsShipped) {
    const Scratch scratch;
    const std::string words = "study chess --dry-run -o " + scratch / "out";
    EXPECT_THAT(run(words).out, HasSubstr("Training: none"));
    EXPECT_THAT(run(words + " --weights prior").out, HasSubstr("Training: rounds of"));
    EXPECT_THAT(run(words + " --weights prior --effort standard").out, HasSubstr("Training: 10 minutes"));
}

}  // namespace fairylab::test
