#include "analysis/study/study.hpp"

#include "analysis/book/lines.hpp"
#include "analysis/report/report.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/run_flags.hpp"
#include "cli/print/answers.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

void study_main(const Call& call) {
    StudyPlan plan{call.variant(), effort_flag(call), {}, call.seed(), call.has("allow-other-engine")};
    const std::string& effort = plan.effort.name;
    plan.folder = output_folder(call, plan.variant->name(), "studies", "-" + effort);
    plan.first_weights = weights_flag(call, plan.variant);
    call.monitor().note(fmt::format("A {} study of {}: up to {} games, kept in {}", effort,
                                    plan.variant->name(), plan.effort.most_games(), plan.folder.string()));
    const Study study = run_study(plan, call.monitor());
    const Path page = plan.folder / kReportFile;
    call.monitor().kept_backup(write_text_file(page, make_report(plan.folder, call.monitor()).html));
    call.answer(to_json(plan, study),
                fmt::format("\n{}\n{}\n{}\n{}\nThe games, weights.json, book.json and study.json are in {}.\n"
                            "Open {} in a browser.\n",
                            values_text(study.values), balance_text(study.balance), book_heading(study.book),
                            main_lines_text(study.book, Game(plan.variant), kUsualMainLines),
                            plan.folder.string(), page.string()));
}

}  // namespace

Command study_command() {
    return {
        "study",
        "VARIANT",
        "Play, tune and play again, then print the piece values, the balance and the main lines",
        1,
        1,
        {{"output,o", "DIR", "keep the study in DIR, and resume from it (default: studies/VARIANT-EFFORT)"},
         kEffortFlag,
         kFirstWeightsFlag,
         kOtherEngineFlag},
        study_main};
}

}  // namespace fairylab::cli
