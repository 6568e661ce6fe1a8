#pragma once

#include "engine/eval/default_weights.hpp"
#include "jobs/plan.hpp"

/// The weights that a folder's work began from. They are stored, so that a later release with other defaults
/// can take the work up.
namespace fairylab {

/// The folder's own, or else those `chosen`, or else the `usual` ones. Refuses a choice that is not the
/// folder's. It writes nothing.
Weights first_weights_in(const jobs::Store& folder, const VariantPtr& variant,
                         const std::optional<Weights>& chosen,
                         Weights usual(const VariantPtr&) = default_weights);

/// The same, and stores them if the folder has none.
Weights keep_first_weights(const jobs::Store& folder, const VariantPtr& variant,
                           const std::optional<Weights>& chosen, Monitor& monitor);

/// The weights in a file of the folder, which is made if it is absent or damaged.
Weights keep_weights(const jobs::Store& folder, const VariantPtr& variant, const std::string& name,
                     const std::function<std::string()>& make, Monitor& monitor);

/// The plan of a command that learns weights for one variant. The folder is bound to its rules, seed and
/// first weights. Any other `claims` get a home of their own in it, where the games that still count are
/// borrowed.
struct LearningPlan : jobs::Plan {
    /// The record has the settings of the first claim, then `rest`, and the first weights.
    LearningPlan(const jobs::Store& in_store, const std::string& command, const VariantPtr& variant,
                 const std::optional<Weights>& chosen, const std::vector<jobs::Claim>& claims,
                 const Json& rest);

    Weights first_weights;
    jobs::Store home;
};

/// Reads the first weights from the record of such a plan.
std::optional<Weights> first_weights_of(const Json& record, const VariantPtr& variant);

}  // namespace fairylab
