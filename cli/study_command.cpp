#include "analysis/study.hpp"
#include "cli/answers.hpp"
#include "cli/commands.hpp"
#include "cli/run_flags.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

/// A variant's name is the user's text, so it must not steer the path.
Path default_folder(const StudyPlan& plan) {
    std::string name = plan.variant->name().substr(0, 100);
    for (char& c : name) {
        if (!is_letter(c) && !is_digit(c) && c != '-') c = '_';
    }
    return Path("studies") / fmt::format("{}-{}", name, plan.effort.name);
}

void run(const Call& call) {
    const std::string effort = call.has("effort") ? call.text("effort") : "quick";
    StudyPlan plan{call.variant(),
                   at_place("--effort", [&] { return effort_named(effort); }),
                   {},
                   call.seed(),
                   call.has("allow-other-engine")};
    plan.folder = call.has("output") ? call.output() : default_folder(plan);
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
         kOtherEngineFlag},
        run};
}

}  // namespace fairylab::cli
