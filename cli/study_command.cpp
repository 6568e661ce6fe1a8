#include "analysis/study.hpp"
#include "cli/answers.hpp"
#include "cli/commands.hpp"
#include "cli/run_flags.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

void run(const Call& call) {
    const std::string effort = call.has("effort") ? call.text("effort") : "quick";
    StudyPlan plan{call.variant(),
                   at_place("--effort", [&] { return effort_named(effort); }),
                   {},
                   call.seed(),
                   call.has("allow-other-engine")};
    plan.folder = output_folder(call, *plan.variant, "studies", "-" + effort);
    plan.first_weights = weights_flag(call, plan.variant);
    call.monitor().note(fmt::format("A {} study of {}: {} games, kept in {}", effort, plan.variant->name(),
                                    plan.effort.total_games(), plan.folder.string()));
    const Study study = run_study(plan, call.monitor());
    call.answer(to_json(plan, study),
                fmt::format("\n{}\n{}\nThe games, weights.json and study.json are in {}.\n",
                            values_text(study.values), balance_text(study.balance), plan.folder.string()));
}

}  // namespace

Command study_command() {
    return {
        "study",
        "VARIANT",
        "Play, tune and play again, then print the piece values and the balance",
        1,
        1,
        {{"output,o", "DIR", "keep the study in DIR, and resume from it (default: studies/VARIANT-EFFORT)"},
         {"effort", "E", "quick (the default), standard or thorough"},
         kFirstWeightsFlag,
         kOtherEngineFlag},
        run};
}

}  // namespace fairylab::cli
