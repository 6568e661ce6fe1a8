#include "analysis/report/report.hpp"

#include "cli/commands/commands.hpp"
#include "jobs/plan.hpp"

namespace fairylab::cli {
namespace {

void report_main(const Call& call) {
    const Path folder = call.arguments().front();
    const Path page = call.has("output") ? call.output() : folder / jobs::kReportFile;
    if (const std::string ending = to_lower(page.extension().string()); ending != ".html" && ending != ".htm")
        refuse("--output: the name must end in .html, and {} does not", quote(page.string()));
    const Report report = make_report(folder, call.monitor());
    call.monitor().kept_backup(write_text_file(page, report.html));
    call.answer({{"report", page}, {"missing", report.missing}},
                fmt::format("The report is in {}.\n{}", page.string(),
                            report.missing.empty() ? ""
                                                   : fmt::format("It names what is missing:\n  {}\n",
                                                                 join(report.missing, "\n  "))));
}

}  // namespace

Command report_command() {
    return {"report",   "DIR", "Draw report.html from the folder of any job, finished or not",
            1,          1,     {{"output,o", "FILE", "write the page there (default: DIR/report.html)"}},
            report_main};
}

}  // namespace fairylab::cli
