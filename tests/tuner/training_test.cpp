#include "engine/eval/weights_file.hpp"
#include "helpers.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "support/json.hpp"

namespace fairylab::test {
namespace {

using testing::AllOf;

class Tuners : public testing::Test {
protected:
    Ran in_folder(const std::string& folder, const std::string& words) {
        return run(fmt::format("{} --json -o {} --variants {}", words, scratch / folder,
                               data_file("odd.ini").string()));
    }
    Ran train(const std::string& folder, const std::string& flags) {
        return in_folder(folder, "train skirmish --gate-games 10 --nodes 30 " + flags);
    }
    Ran spsa(const std::string& folder, const std::string& flags) {
        return in_folder(
            folder,
            "spsa skirmish --nodes 20 --opening-plies 2 --check-games 2 --tune quiescence_margin " + flags);
    }
    std::string text_of(const std::string& name) { return read_bytes(scratch / name); }

    Scratch scratch;
};

}  // namespace

TEST_F(Tuners, TrainingLearnsToPlayFromWeightsThatKnowNothing) {
    const std::string blank =
        scratch.with("blank.json", weights_file_text(Weights(variant("skirmish")), Json()));
    const Ran ran = in_folder(
        "t", "train skirmish --games 60 --rounds 2 --gate-games 40 --nodes 50 --search-share 0.3 --weights " +
                 blank);
    const Json result = parse_json(ran.out);
    EXPECT_GT(result["gain"]["elo"]["low"], 50);
    EXPECT_TRUE(result["rounds"][0]["accepted"]);
    const Weights trained = read_weights_file(variant("skirmish"), text_field(result, "weights"));
    EXPECT_GT(trained[trained.layout().pieces[trained.layout().by_worth.back()].material()].ending, 0);
}

TEST_F(Tuners, TrainingGoesOnToMoreRoundsAsIfItHadNeverStopped) {
    ASSERT_EQ(train("straight", "--games 20,24 --rounds 2 --threads 2").status, 0);
    ASSERT_EQ(train("stopped", "--games 20 --rounds 1 --threads 1").status, 0);
    ASSERT_EQ(train("stopped", "--games 20,24 --rounds 2 --threads 1").status, 0);
    for (const std::string name : {"/weights.json", "/train.json"})
        EXPECT_TRUE(text_of("stopped" + name) == text_of("straight" + name)) << name;
}

TEST_F(Tuners, AFolderIsRefusedToOtherWork) {
    const std::string blank =
        scratch.with("blank.json", weights_file_text(Weights(variant("skirmish")), Json()));
    ASSERT_EQ(train("t", "--games 20 --rounds 1").status, 0);
    const std::string weights = text_of("t/weights.json");
    EXPECT_THAT(train("t", "--seed 2").err, HasSubstr("seed 1, not 2"));
    EXPECT_THAT(train("t", "--weights " + blank).err, HasSubstr("began from other weights"));
    EXPECT_THAT(spsa("t", "").err, HasSubstr("belongs to another command"));
    EXPECT_THAT(in_folder("t", "study skirmish").err, HasSubstr("belongs to another command"));
    EXPECT_TRUE(text_of("t/weights.json") == weights);
}

TEST_F(Tuners, ARoundWithMoreGamesKeepsThoseItHas) {
    ASSERT_EQ(train("t", "--games 20 --rounds 1").status, 0);
    ASSERT_EQ(train("fresh", "--games 26 --rounds 1").status, 0);
    // Six more to tune on, and the new weights need their own matches.
    EXPECT_THAT(train("t", "--games 26 --rounds 1").err, testing::ContainsRegex(": (16|26) games in"));
    for (const std::string name : {"/weights.json", "/train.json"})
        EXPECT_TRUE(text_of("t" + name) == text_of("fresh" + name)) << name;
}

TEST_F(Tuners, WeightsAreNotTakenOnTrustWithoutTheirSettings) {
    ASSERT_EQ(train("fresh", "--games 20 --rounds 1").status, 0);
    for (const std::string name : {"settings.json", "round-1.json"}) {
        ASSERT_EQ(train(name, "--games 26 --rounds 1").status, 0);
        std::filesystem::remove(scratch / name + "/" + name);
        EXPECT_THAT(train(name, "--games 20 --rounds 1").err,
                    AllOf(HasSubstr(name + ": No such file"), HasSubstr("made again")));
        EXPECT_TRUE(text_of(name + "/weights.json") == text_of("fresh/weights.json"));
    }
}

TEST_F(Tuners, SpsaResumesFromATornJournalAtAnyThreadCount) {
    const Ran straight = spsa("straight", "--games 100 --threads 2");
    ASSERT_EQ(parse_json(straight.out)["games"], 128);
    ASSERT_EQ(spsa("stopped", "--games 64 --threads 1").status, 0);
    File::for_sole_appending(scratch / "stopped/rounds.jsonl").append(R"({"pairs":6)");
    EXPECT_EQ(spsa("stopped", "--games 128 --threads 1").out, straight.out);
    EXPECT_EQ(text_of("stopped/rounds.jsonl"), text_of("straight/rounds.jsonl"));

    EXPECT_THAT(spsa("stopped", "--tune razor_margin").err, HasSubstr("other options"));
    File::for_sole_appending(scratch / "stopped/rounds.jsonl").append("{\"pairs\":160,\"values\":[\"x\"]}\n");
    const Ran mended = spsa("stopped", "--games 128");
    EXPECT_THAT(mended.err, AllOf(HasSubstr("rounds.jsonl:3"), HasSubstr("expected 1 numbers")));
    EXPECT_EQ(mended.out, straight.out);
}

/// Either side can mate at once. The mock dithers for longer the further its option is from 70.
TEST_F(Tuners, SpsaFindsTheOptimumPlantedInAnOutsideEngine) {
    const std::string mock = scratch.with("mock", R"(#!/bin/sh
while read -r command rest; do
    set -- $rest
    case $command in
        uci) echo "option name Aim type spin"; echo uciok ;;
        isready) echo readyok ;;
        setoption) wait=$((($4 > 70 ? $4 - 70 : 70 - $4) / 2)) ;;
        position) plies=$(($# > 7 ? $# - 8 : 0)) ;;
        go) if [ $((plies / 2)) -ge $wait ]; then set -- e3e8 d6d1 e4e8 d5d1; else set -- e3e4 d6d5 e4e3 d5d6; fi
            shift $((plies % 4)); echo "bestmove $1" ;;
    esac
done
)");
    std::filesystem::permissions(mock, std::filesystem::perms::owner_all);
    const std::string race = scratch.with("race.ini", "[race:chess]\nnFoldRule = 0");
    const std::string starts =
        scratch.with("starts.epd", "7k/6pp/3r4/8/8/4R3/PP6/K7 w\n7k/6pp/3r4/p7/8/4R3/PP6/K7 w");
    const Ran ran = in_folder("s", fmt::format("spsa {} --engine cmd={},variant=chess --tune Aim=50,0,100,4 "
                                               "--games 384 --check-games 2 --openings {}",
                                               race, mock, starts));
    Monitor monitor;
    read_games(std::array{Path(scratch / "s/check-384.jsonl.zst")}, monitor, [](const LoggedGame& game) {
        EXPECT_THAT(game.record.start_fen, HasSubstr("/p7/")) << "the check has an opening of its own";
    });
    const Json result = parse_json(ran.out);
    EXPECT_NEAR(result["options"][0]["value"].get<int>(), 70, 5);
    EXPECT_EQ(result["gain"]["wins"], 2);
    EXPECT_EQ(result["gain"]["forfeits"], Json({0, 0}));
}

}  // namespace fairylab::test
