// The store and the runner, with tasks that play nothing.
#include "jobs/runner.hpp"

#include <mutex>

#include "helpers.hpp"
#include "jobs/progress.hpp"
#include "jobs/shards.hpp"

namespace fairylab::test {
namespace {

using testing::ElementsAre;

/// `root` comes first; `left` and `right` need it, `top` needs both, and `apart` needs nothing.
class Diamond : public testing::Test {
protected:
    jobs::Plan plan_in(const std::string& folder) {
        jobs::Plan plan(jobs::Store(scratch / folder), "diamond", {{"format", 1}});
        plan.subjects.push_back({"only", "", {}});
        const auto task = [&](const std::string& name, std::uint64_t games, std::uint64_t nodes) {
            return jobs::Task{.stem = plan.store / name,
                              .result = jobs::answer_with("format", plan.store / (name + ".json")),
                              .games = games,
                              .nodes = nodes,
                              .run = [=, this](Monitor& own) {
                                  if (name == failing) refuse("it was told to");
                                  own.begin(name, "games", 0, games);
                                  for (std::uint64_t game = 0; game < games; ++game) own.advance();
                                  const std::scoped_lock turn(mutex);
                                  ran.push_back(name);
                                  return jobs::kDone;
                              }};
        };
        const std::size_t root = plan.add_shared(task("root", 10, 1), "tune");
        const jobs::Selection middle{plan.add(task("left", 5, 10), {root}),
                                     plan.add(task("right", 4, 10), {root})};
        plan.add_shared(task("top", 0, 0), "play", middle);
        plan.add(task("apart", 0, 0));
        return plan;
    }

    std::ptrdiff_t turn_of(const std::string& name) { return std::ranges::find(ran, name) - ran.begin(); }

    Scratch scratch;
    RecordingMonitor monitor;
    std::string failing;
    std::mutex mutex;
    std::vector<std::string> ran;
};

}  // namespace

TEST_F(Diamond, EachTaskRunsOnceAndAfterItsNeeds) {
    for (int time = 0; time < 2; ++time) EXPECT_EQ(jobs::run(plan_in("a"), monitor), 0U);
    ASSERT_EQ(ran.size(), 5U);
    EXPECT_LT(turn_of("root"), std::min(turn_of("left"), turn_of("right")));
    EXPECT_GT(turn_of("top"), std::max(turn_of("left"), turn_of("right")));
}

TEST_F(Diamond, AFailureBlocksOnlyWhatNeedsIt) {
    failing = "left";
    jobs::Plan plan = plan_in("a");
    EXPECT_EQ(refusal_of([&] { jobs::run(plan, monitor); }), "it was told to");
    plan.survives_failure = true;
    EXPECT_EQ(jobs::run(plan, monitor), 1U);
    EXPECT_THAT(ran, testing::UnorderedElementsAre("root", "right", "apart"));
    const jobs::Progress progress = progress_of(plan, plan.all()).front();
    EXPECT_EQ(progress.state(), jobs::Progress::State::Failed);
    EXPECT_EQ(progress.failure, "left failed: it was told to");

    failing.clear();
    EXPECT_EQ(run_tasks(plan, {3}, monitor), 1U)
        << "a need that failed is only tried again if it is asked for";
    EXPECT_EQ(jobs::run(plan, monitor), 0U);
    EXPECT_EQ(ran.back(), "top");
}

TEST_F(Diamond, EachShardDoesWhatItNeeds) {
    jobs::run(plan_in("1"), monitor, {1, 2});
    EXPECT_THAT(ran, ElementsAre("root", "left"));
    EXPECT_THAT((jobs::Shard{2, 2}.of(plan_in("2"))), ElementsAre(0, 2, 4));
}

TEST_F(Diamond, OnlyADamagedResultIsMadeAgain) {
    jobs::run(plan_in("a"), monitor);
    ran.clear();
    static_cast<void>(scratch.with("a/left.json", "{}"));
    jobs::run(plan_in("a"), monitor);
    EXPECT_THAT(ran, ElementsAre("left"));
    EXPECT_THAT(monitor.warnings,
                ElementsAre(HasSubstr("left.json: the field 'format' is missing; it is made again")));
    EXPECT_EQ(read_bytes(scratch / "a/left.json.~1~"), "{}");

    static_cast<void>(scratch.with("a/left.json", R"({"format": 2})"));
    EXPECT_THAT(refusal_of([&] { jobs::run(plan_in("a"), monitor); }), HasSubstr("needs a newer fairylab"));
}

TEST_F(Diamond, ProgressIsOneRunWeightedByCost) {
    struct Watcher : Monitor {
        void begin(std::string_view /*task*/, std::string_view /*unit*/, std::uint64_t /*done*/,
                   std::uint64_t total) override {
            totals.push_back(total);
        }
        void look_ahead(std::string_view /*step*/, std::uint64_t /*total*/, double share) override {
            shares.push_back(share);
        }
        std::vector<std::uint64_t> totals;
        std::vector<double> shares;
    } watcher;
    jobs::run(plan_in("a"), watcher);
    EXPECT_THAT(watcher.totals, ElementsAre(19));
    ASSERT_EQ(watcher.shares.size(), 19U);
    EXPECT_TRUE(std::ranges::is_sorted(watcher.shares));
    EXPECT_DOUBLE_EQ(watcher.shares[9], 0.1) << "over half of the games, but a tenth of the nodes";
    EXPECT_DOUBLE_EQ(watcher.shares.back(), 1);
}

TEST_F(Diamond, ATaskThatAnotherHoldsIsPassedOverMeanwhile) {
    jobs::Plan plan = plan_in("a");
    auto held = jobs::Lock::if_free(plan.tasks.front().stem);
    plan.tasks.back().run = [&](Monitor& /*monitor*/) {
        held.reset();
        return jobs::kDone;
    };
    jobs::run(plan, monitor);
    EXPECT_EQ(ran.size(), 4U);
}

}  // namespace fairylab::test
