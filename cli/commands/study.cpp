#include "analysis/book/lines.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/job_flags.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"

namespace fairylab::cli {
namespace {

/// Where a side wins by force, that is the answer, and it comes before all others.
std::string solution_text(const Study& study) {
    const Balance& balance = study.balance.contenders.front().budgets.back();
    if (!balance.forced_winner) return "";
    if (study.values.main().pieces.empty())
        return fmt::format("{} wins by force.\n\n", name_of(*balance.forced_winner));
    return fmt::format(
        "{} wins by force. The piece values below are from games with other openings or armies.\n\n",
        name_of(*balance.forced_winner));
}

/// It fits a screen.
std::string brief_text(const Study& study) {
    return blocks_text({values_text(study.values, false), verdict_text(study.balance),
                        study.endings ? "Endings\n" + wrapped(text_field(*study.endings, "summary")) : "",
                        main_line_text(study.book), study.training ? gain_text(*study.training) : ""});
}

std::string full_text(const Study& study) {
    return blocks_text({values_text(study.values, true), balance_text(study.balance),
                        study.endings ? endings_findings_text(*study.endings) : "", book_heading(study.book),
                        main_lines_text(study.book, Game(study.book.variant()), kUsualMainLines),
                        study.training ? gain_text(*study.training) : ""});
}

void study_main(const Call& call) {
    StudyPlan plan{call.variant(), effort_flag(call), {}, call.seed(), call.has("allow-other-engine")};
    plan.folder = output_folder(call, plan.variant->name(), "studies", "-" + plan.effort.name);
    plan.first_weights = weights_flag(call, plan.variant);
    if (call.has("nodes")) plan.nodes = budgets_flag(call);
    carry_out(call, plan);
}

}  // namespace

void run_and_answer(const Call& call, const StudyPlan& plan) {
    const Study study = run_study(plan, call.monitor());
    write_report(call, jobs::Store(plan.folder));
    call.answer(to_json(plan, study),
                fmt::format("\n{}{}\nOpen {} in a browser. The games and the answers are beside it.\n",
                            solution_text(study), call.has("details") ? full_text(study) : brief_text(study),
                            (plan.folder / jobs::kReportFile).string()));
}

Command study_command() {
    return {"study",
            "VARIANT",
            "Play, tune and play again, then print the piece values, the balance and the main lines",
            1,
            1,
            with_job_flags({{"output,o", "DIR",
                             "keep the study in DIR, and resume from it (default: studies/VARIANT-EFFORT)"},
                            kEffortFlag,
                            {"nodes", "N,...",
                             "answer at N nodes a move; with several, compare the answers (default: 2000)"},
                            kFirstWeightsFlag,
                            kDetailsFlag}),
            study_main};
}

}  // namespace fairylab::cli
