#pragma once

#include <variant>

#include "analysis/improve/job.hpp"
#include "analysis/invent/invention.hpp"
#include "analysis/study/study.hpp"
#include "analysis/values/job.hpp"
#include "tuner/training/training.hpp"

namespace fairylab {

/// What `batch` or `balance` is asked for.
struct BatchPlan {
    Job job;
    jobs::Store store;
};

inline jobs::Plan plan_of(const BatchPlan& batch) {
    return plan_of(batch.job, batch.store);
}

/// The job of any command that plays. Each has a `plan_of`, which gives its tasks.
using Preset =
    std::variant<BatchPlan, StudyPlan, TrainingPlan, ValuesPlan, ImprovementPlan, RepairPlan, InventionPlan>;

/// Reads any plan.json.
Preset preset_in(const Json& record, const jobs::Store& store);

/// The same as tasks. It is a jobs::PlanReader.
jobs::Plan plan_in(const Json& record, const jobs::Store& store);

}  // namespace fairylab
