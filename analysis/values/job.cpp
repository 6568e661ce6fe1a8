#include "analysis/values/job.hpp"

#include "analysis/values/exports.hpp"
#include "analysis/values/work.hpp"
#include "jobs/shards.hpp"
#include "tuner/training/learning_plan.hpp"

namespace fairylab {
namespace {

struct ValuesJob : LearningPlan {
    explicit ValuesJob(const ValuesPlan& values)
        : LearningPlan(jobs::Store(values.folder, values.allow_other_engine), "values", values.variant,
                       values.first_weights, {calibration_claim(values)},
                       {{"nodes", values.nodes}, {"question", question_json(values)}}),
          work(std::make_shared<ValuesWork>(
              values, home, [first = first_weights](std::uint64_t /*engine*/) { return first; })) {
        kind = "valuation";
        work->add_to(*this, {});
        const bool calibrates = !tasks.empty() && !tasks.front().group;
        subjects.front().weights =
            home / fmt::format("weights-{}.json", calibrates ? values.effort.rounds : 0);
    }

    std::shared_ptr<ValuesWork> work;
};

}  // namespace

jobs::Plan plan_of(const ValuesPlan& values) {
    return ValuesJob(values);
}

ValuesPlan values_in(const Json& record, const jobs::Store& store) {
    const VariantPtr variant = jobs::variant_in(record);
    ValuesPlan plan{.variant = variant,
                    .effort = values_effort_from_json(field(record, "counts")),
                    .folder = store.path(),
                    .nodes = counts_field(record, "nodes", kMostNodes),
                    .seed = unsigned_number(field(record, "seed")),
                    .allow_other_engine = store.allows_other_engine(),
                    .first_weights = first_weights_of(record, variant)};
    read_question(object_field(record, "question"), plan);
    return plan;
}

Valuation run_values(const ValuesPlan& plan, Monitor& monitor) {
    const ValuesJob job(plan);
    jobs::run(job, monitor);
    Valuation valuation = job.work->answer(monitor);
    job.work->publish(valuation, job.store, monitor);
    job.write_results(jobs::as_results("values", to_json(valuation)), monitor);
    return valuation;
}

}  // namespace fairylab
