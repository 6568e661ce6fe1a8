#include "analysis/batch/worker.hpp"

#include <mutex>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "analysis/batch/step_work.hpp"

namespace fairylab {
namespace {

/// Lets the steps of many threads share one monitor, as one count of games.
class SharedProgress {
public:
    SharedProgress(Monitor& monitor, std::uint64_t games_left) : monitor_(monitor), games_left_(games_left) {}

    void count_game() {
        const std::scoped_lock turn(mutex_);
        if (games_left_ == 0) return;
        --games_left_;
        monitor_.advance();
    }

    void warn(const std::string& message) {
        const std::scoped_lock turn(mutex_);
        monitor_.warn(message);
    }

    [[nodiscard]] bool stop_requested() const { return monitor_.stop_requested(); }

private:
    Monitor& monitor_;
    std::uint64_t games_left_;
    std::mutex mutex_;
};

class StepMonitor final : public Monitor {
public:
    StepMonitor(SharedProgress& progress, const std::string& variant)
        : progress_(progress), variant_(variant) {}

    /// Reading games has no total.
    void begin(std::string_view /*task*/, std::string_view unit, std::uint64_t /*done*/,
               std::uint64_t total) override {
        playing_ = total > 0 && unit == "games";
    }
    void advance() override {
        if (playing_) progress_.count_game();
    }
    void warn(std::string_view message) override { progress_.warn(fmt::format("{}: {}", variant_, message)); }
    [[nodiscard]] bool stop_requested() const override { return progress_.stop_requested(); }

private:
    SharedProgress& progress_;
    const std::string& variant_;
    bool playing_ = false;
};

/// Returns whether the step is done.
bool see_to(const Job& job, const JobStep& step, const JobFolder& folder, Monitor& monitor) {
    if (folder.is_done(job, step)) return true;
    if (step.kind != JobStep::Kind::Tune && job.weights == WeightsChoice::Tuned) {
        // A task on a cluster makes up for a tuning that was cancelled, but does not repeat one that failed.
        const JobStep tuning = tuning_step(job, step.entrant, step.replicate);
        if (folder.failure_of(job, tuning) || !see_to(job, tuning, folder, monitor)) return false;
    }
    const File lock = folder.lock(job, step, monitor);
    if (folder.is_done(job, step)) return true;
    folder.set_failure(job, step, std::nullopt);
    try {
        // Or a thread that waits for this step's last game would take up a whole chain meanwhile.
        tbb::this_task_arena::isolate([&] { do_step(job, step, folder, monitor); });
        return true;
    } catch (const Interrupted&) {
        throw;
    } catch (const std::exception& error) {
        const std::string cause = fmt::format("{} failed: {}", name_of(job, step), error.what());
        monitor.warn(cause);
        folder.set_failure(job, step, cause);
        return false;
    }
}

}  // namespace

std::size_t run_chains(const Job& job, std::span<const Chain> chains, const JobFolder& folder,
                       bool allow_other_engine, Monitor& monitor) {
    std::uint64_t games = 0;
    std::uint64_t stored = 0;
    bool all_done = true;
    for (const Chain& chain : chains) {
        for (const JobStep& step : chain) {
            games += step.games;
            stored += folder.games_stored(job, step);
            all_done &= folder.is_done(job, step);
        }
    }
    if (all_done) return 0;
    folder.admit(this_engine(), allow_other_engine, monitor);

    SharedProgress progress(monitor, games - stored);
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> failures = 0;
    std::atomic<bool> halted = false;
    std::exception_ptr halt;
    // Each thread takes a chain at a time, in order. Those that find none left help with the others' games.
    const auto take_chains = [&](int /*thread*/) {
        for (std::size_t taken = next++; taken < chains.size() && !halted; taken = next++) {
            const Chain& chain = chains[taken];
            StepMonitor own(progress, job.entrants[chain.front().entrant].standing.name);
            try {
                failures += !std::ranges::all_of(
                    chain, [&](const JobStep& step) { return see_to(job, step, folder, own); });
            } catch (...) {
                // TBB would cancel the other threads' runs, which would then pass for finished.
                if (!halted.exchange(true)) halt = std::current_exception();
            }
        }
    };
    monitor.begin(job.name, "games", stored, games);
    tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), take_chains, tbb::simple_partitioner());
    if (halt) std::rethrow_exception(halt);
    monitor.end();
    return failures;
}

}  // namespace fairylab
