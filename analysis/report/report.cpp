#include "analysis/report/report.hpp"

#include "analysis/batch/folder.hpp"
#include "analysis/report/contents.hpp"
#include "analysis/report/page.hpp"
#include "analysis/study/study.hpp"

namespace fairylab {

Report make_report(const Path& folder, Monitor& monitor) {
    std::error_code ignored;
    if (!is_directory(folder, ignored)) refuse("{}: there is no such folder", folder.string());
    const bool is_study = exists(folder / kStudyDefinition, ignored);
    if (!is_study && !exists(folder / JobFolder::kPlan, ignored))
        refuse("{}: it is not the folder of a study or a job, as it has no {} and no {}", folder.string(),
               kStudyDefinition, JobFolder::kPlan);
    const ReportContents contents =
        is_study ? contents_of_study(folder, monitor) : contents_of_job(JobFolder(folder), monitor);
    return {page_of(contents), contents.missing};
}

void ReportContents::gather(std::string_view what, const Path& source, const std::function<void()>& read) {
    std::error_code ignored;
    if (!exists(source, ignored)) {
        missing.push_back(fmt::format("{}: the folder has no {}.", what, source.filename().string()));
        return;
    }
    const auto note = [&](const std::string& cause) {
        missing.push_back(fmt::format("{}: {}.", what, without_folder(cause, folder)));
    };
    try {
        read();
    } catch (const InputError& error) {
        note(error.what());
    } catch (const Json::exception&) {
        note(source.filename().string() + " is damaged");
    }
}

}  // namespace fairylab
