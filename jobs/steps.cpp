#include "jobs/steps.hpp"

#include <oneapi/tbb/task_arena.h>

#include "jobs/shards.hpp"

namespace fairylab::jobs {
namespace {

bool has_ended_soundly(const Plan& plan) {
    const auto is_sound = [](const Task& task) {
        return !task.is_done() || !damage_of(task.result.path, [&] { task.result.check(task.result.path); });
    };
    return total_of(progress_of(plan, plan.all())).state() >= Progress::State::Failed &&
           std::ranges::all_of(plan.tasks, is_sound);
}

}  // namespace

std::shared_ptr<const Plan> StepPlans::of(std::size_t step) {
    const std::scoped_lock turn(mutex_);
    while (plans_.size() <= step) {
        if (!plans_.empty() && !has_ended_soundly(*plans_.back())) return nullptr;
        // Or this thread, while it waits for the others, might take up a task that wants the mutex.
        tbb::this_task_arena::isolate([&] { plans_.push_back(std::make_shared<const Plan>(next_())); });
    }
    return plans_[step];
}

StepOutline outline_like(const Plan& plan, std::string stage, std::size_t shards, std::uint64_t times) {
    std::uint64_t games = 0;
    double work = 0;
    for (const Task& task : plan.tasks) {
        games += task.games;
        work += static_cast<double>(task.games) * static_cast<double>(task.nodes);
    }
    return {std::move(stage), shards, times * games,
            static_cast<std::uint64_t>(work) / std::max<std::uint64_t>(games, 1)};
}

void add_steps(Plan& plan, const std::shared_ptr<StepPlans>& plans, std::span<const StepOutline> steps) {
    plan.stages.clear();
    Selection before;
    for (const auto& [stage, shards, games, nodes] : steps) {
        const std::size_t step = plan.stages.size();
        plan.stages.push_back(stage);
        Selection added;
        for (Shard shard{1, shards}; shard.number <= shards; ++shard.number) {
            const auto share = [plans, step, shard] {
                const auto known = plans->of(step);
                return Share{known, known ? shard.of(*known) : Selection()};
            };
            Task task{.stem = plan.store / fmt::format("{}-{}", stage, shard.number),
                      .games = games / shards + (shard.number <= games % shards),
                      .nodes = nodes,
                      .stands_for = share,
                      .stage = stage};
            // Only the last step is split among folders, as every part of it needs all of the others.
            added.push_back(step + 1 == steps.size() ? plan.add(std::move(task), before)
                                                     : plan.add_shared(std::move(task), stage, before));
        }
        before = std::move(added);
    }
}

}  // namespace fairylab::jobs
