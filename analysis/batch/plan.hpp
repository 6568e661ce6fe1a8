#pragma once

#include "analysis/batch/task_schema.hpp"

namespace fairylab {

/// A task of a job, with what it is for.
struct EntrantTask {
    jobs::Task task;
    SitePtr site;
    std::optional<BalancePart> part{};
    const TaskSchema* schema = nullptr;
    bool is_depth = false;

    [[nodiscard]] bool tunes() const { return !part && schema == nullptr && !is_depth; }
};

/// Refuses a job with more tasks than a folder should hold.
void check_size(const Job& job);

/// For each replicate, its tuning and then its games. The first one's weights serve the other tasks too.
std::vector<EntrantTask> tasks_of(const std::shared_ptr<const Job>& job, std::size_t entrant,
                                  const jobs::Store& store);

jobs::Plan plan_of(const Job& job, const jobs::Store& store);

}  // namespace fairylab
