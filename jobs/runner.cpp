#include "jobs/runner.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <thread>

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include "engine/version.hpp"
#include "jobs/tracker.hpp"

namespace fairylab::jobs {
namespace {

void check_output(const Task& task, const Output& output, Monitor& monitor) {
    if (output.is_needed && !exists(output.path)) {
        monitor.warn(output.path.string() + " is missing; it is made again");
        remove(task.result.path);
    }
    for (const Path& file : files_in(output.path)) {
        const auto damage = [&] {
            const auto of_form = damage_of(file);
            return of_form || !output.check ? of_form : damage_of(file, [&] { output.check(file); });
        };
        if (!damage()) continue;
        // A log looks torn while another job adds to it.
        const Lock turn(file, monitor);
        if (const auto cause = damage()) {
            if (file != task.result.path) remove(task.result.path);
            discard(file, *cause, monitor);
        }
    }
}

/// Gives each task to TBB once those that it needs have ended. Threads that find none ready help with the
/// games of those under way.
class Runner {
public:
    Runner(const Plan& plan, const Selection& chosen, Monitor& monitor)
        : plan_(plan), monitor_(monitor), tracker_(monitor) {
        for (const std::size_t i : plan.with_needs(chosen)) {
            const Progress progress = progress_of(plan.tasks[i]);
            tracker_.expect(progress);
            if (progress.steps_done > 0) continue;
            Pending& pending = pending_[i];
            pending.progress = progress;
            // A task on a cluster makes up for a need that was cancelled, but does not repeat one that
            // failed.
            pending.is_blocked =
                progress.failure && !plan.tasks[i].stands_for && !std::ranges::binary_search(chosen, i);
            for (const std::size_t need : plan.tasks[i].needs) {
                if (!pending_.contains(need)) continue;
                pending_[need].followers.push_back(i);
                ++pending.waits_for;
            }
            if (pending.waits_for == 0) ready_.push_back(i);
        }
    }

    std::size_t run() {
        if (pending_.empty()) return 0;
        if (plan_.store.has(kEnginesFile)) plan_.store.admit(this_engine(), monitor_);
        tracker_.begin(plan_.name);
        for (std::size_t count = ready_.size(); count > 0; --count) spawn();
        group_.wait();
        if (halt_) std::rethrow_exception(halt_);
        monitor_.end();
        return failures_;
    }

private:
    struct Pending {
        Progress progress;
        std::size_t waits_for = 0;
        Selection followers;
        bool is_blocked = false;
    };

    void spawn() {
        group_.run([this] {
            try {
                // Or a thread that waits for one task's last game would take up a whole other task meanwhile.
                if (!tracker_.halted) pass_on(tbb::this_task_arena::isolate([&] { return take_next(); }));
            } catch (...) {
                // TBB would cancel the other threads' runs, which would then pass for finished.
                if (!tracker_.halted.exchange(true)) halt_ = std::current_exception();
            }
        });
    }

    /// Does the first ready task that no other process is at. Returns its place, and whether it is done.
    std::pair<std::size_t, bool> take_next() {
        for (std::unique_lock turn(mutex_);; turn.lock()) {
            const std::size_t i = ready_.front();
            ready_.pop_front();
            turn.unlock();
            if (pending_.at(i).is_blocked) return {i, false};
            if (const auto lock = Lock::if_free(plan_.tasks[i].stem))
                return {i, attempt(plan_.tasks[i], pending_.at(i).progress)};
            turn.lock();
            ready_.push_back(i);
            turn.unlock();
            if (tracker_.halted || monitor_.stop_requested()) throw Interrupted();
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }

    bool attempt(const Task& task, const Progress& at_start) {
        Tracker::Part monitor(tracker_, task, at_start,
                              plan_.survives_failure ? plan_.subjects[task.subject].name + ": " : "");
        monitor.throw_if_stopped();
        if (task.stands_for) {
            if (const Share share = task.stands_for(); share.plan)
                run_tasks(*share.plan, share.tasks, monitor);
            return true;
        }
        if (task.is_done()) return true;
        task.set_failure(std::nullopt);
        try {
            write_text_file(task.result.path, task.run(monitor));
            return true;
        } catch (const Interrupted&) {
            throw;
        } catch (const std::exception& error) {
            const std::string cause = fmt::format("{} failed: {}", task.name(), error.what());
            if (plan_.survives_failure) monitor.warn(cause);
            // A full disk is no fault of the task's, and would fail all the others too.
            const auto* system = dynamic_cast<const std::system_error*>(&error);
            const int code = system != nullptr ? system->code().value() : 0;
            if (code == ENOSPC || code == EDQUOT || code == EFBIG) throw;
            task.set_failure(without_folder(cause, plan_.store.path()));
            if (!plan_.survives_failure) throw;
            return false;
        }
    }

    void pass_on(std::pair<std::size_t, bool> ended) {
        const auto [i, is_done] = ended;
        const std::scoped_lock turn(mutex_);
        const Pending& pending = pending_.at(i);
        failures_ += !is_done && !(pending.is_blocked && !pending.progress.failure);
        std::ptrdiff_t freed = 0;
        // In front and in order, so that one variant's work ends before the next one's begins.
        for (const std::size_t next : pending.followers) {
            Pending& follower = pending_.at(next);
            follower.is_blocked |= !is_done;
            if (--follower.waits_for > 0) continue;
            ready_.insert(ready_.begin() + freed++, next);
            spawn();
        }
    }

    const Plan& plan_;
    Monitor& monitor_;
    Tracker tracker_;
    std::map<std::size_t, Pending> pending_;
    std::mutex mutex_;
    std::deque<std::size_t> ready_;
    std::size_t failures_ = 0;
    std::exception_ptr halt_;
    tbb::task_group group_;
};

}  // namespace

void find_damage(const Plan& plan, const Selection& chosen, Monitor& monitor) {
    for (const std::size_t i : plan.with_needs(chosen)) {
        monitor.throw_if_stopped();
        const Task& task = plan.tasks[i];
        if (task.stands_for) {
            if (const Share share = task.stands_for(); share.plan)
                find_damage(*share.plan, share.tasks, monitor);
        } else if (task.is_done()) {
            check_output(task, task.result, monitor);
            for (const Output& output : task.work) check_output(task, output, monitor);
        }
    }
}

std::size_t run_tasks(const Plan& plan, const Selection& chosen, Monitor& monitor) {
    return Runner(plan, chosen, monitor).run();
}

}  // namespace fairylab::jobs
