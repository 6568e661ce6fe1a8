#pragma once

#include <mutex>

#include "jobs/progress.hpp"

/// Work in steps, each of which is chosen by the results of the one before.
namespace fairylab::jobs {

/// The plans of the steps, as far as the store's results decide them.
class StepPlans {
public:
    /// `next` is called for each step in turn, once the one before it has ended.
    explicit StepPlans(std::function<Plan()> next) : next_(std::move(next)) {}

    /// Null while an earlier step is unfinished.
    std::shared_ptr<const Plan> of(std::size_t step);

private:
    std::function<Plan()> next_;
    std::mutex mutex_;
    std::vector<std::shared_ptr<const Plan>> plans_;
};

/// What is known of a step beforehand.
struct StepOutline {
    std::string stage;
    std::size_t shards = 1;
    std::uint64_t games = 0;
    std::uint64_t nodes = 0;  ///< on average
};

/// The games of a plan, so many times over, whether they are played or not.
StepOutline outline_like(const Plan& plan, std::string stage, std::size_t shards, std::uint64_t times = 1);

/// Gives a plan these stages, and for each a task that stands for every shard of that step's plan.
void add_steps(Plan& plan, const std::shared_ptr<StepPlans>& plans, std::span<const StepOutline> steps);

}  // namespace fairylab::jobs
