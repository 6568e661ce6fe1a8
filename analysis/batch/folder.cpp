#include "analysis/batch/folder.hpp"

#include <algorithm>
#include <thread>

#include "analysis/report/report.hpp"
#include "support/json.hpp"
#include "support/line_stream.hpp"

namespace fairylab {
namespace {

constexpr int kEnginesFormat = 1;

constexpr const char* kEnginesFile = "engines.json";

File lock_when_free(const Path& path, const Monitor& monitor) {
    while (true) {
        if (std::optional<File> lock = File::if_free(path)) return std::move(*lock);
        monitor.throw_if_stopped();
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

/// Only a guide to progress, so damage is left for the step itself to report.
std::uint64_t games_in(const Path& log) {
    std::uint64_t games = 0;
    try {
        LineStream lines(log);
        while (const auto line = lines.next()) games += line->starts_with(R"({"type":"game")");
    } catch (const InputError&) {
        return games;
    }
    return games;
}

}  // namespace

Job JobFolder::read_plan() const {
    std::error_code ignored;
    if (!exists(path_ / kPlan, ignored))
        refuse("{}: no job was begun there, as it has no {}", path_.string(), kPlan);
    return read_json_file(path_ / kPlan, [](const Json& stored) {
        Job job(stored);
        check_size(job);
        return job;
    });
}

bool JobFolder::holds(const Job& job) const {
    try {
        return read_plan().hash() == job.hash();
    } catch (const InputError&) {
        return false;
    }
}

void JobFolder::write_plan(const Job& job, Monitor& monitor) const {
    const File turn = lock("files", monitor);
    if (holds(job)) {
        // At most its name or its description has changed.
        AtomicFile plan(path_ / kPlan);
        plan.write(pretty_text(to_json(job)));
        return plan.commit_over_earlier();
    }
    if (exists(path_ / kPlan) || exists(path_ / kResultsJson) || exists(path_ / kResultsCsv))
        monitor.note(fmt::format("The job in {} has changed. The old plan and results are kept as NAME.~N~.",
                                 path_.string()));
    for (const char* name : {kResultsJson, kResultsCsv, kReportFile}) set_aside(path_ / name);
    write_text_file(path_ / kPlan, pretty_text(to_json(job)));
}

std::vector<std::string> JobFolder::engines() const {
    std::error_code ignored;
    if (!exists(path_ / kEnginesFile, ignored)) return {};
    return read_json_file(path_ / kEnginesFile, [](const Json& stored) {
        check_format(stored, kEnginesFormat);
        std::vector<std::string> names;
        for (const Json& engine : list_field(stored, "engines")) names.push_back(text_field(engine, "name"));
        return names;
    });
}

void JobFolder::admit(const std::string& engine, bool allow_other, Monitor& monitor) const {
    const File turn = lock("engines", monitor);
    std::vector<std::string> names = engines();
    if (std::ranges::count(names, engine) > 0) return;
    if (!names.empty() && !allow_other) {
        refuse(
            "{}: its games were played by {}, not by {}; choose another folder with -o, or pass "
            "--allow-other-engine to add to them",
            path_.string(), names.back(), engine);
    }
    names.push_back(engine);
    Json stored{{"format", kEnginesFormat}};
    for (const std::string& name : names) stored["engines"].push_back({{"name", name}});
    write_text_file(path_ / kEnginesFile, pretty_text(stored));
}

void JobFolder::write(const Path& name, std::string_view text, Monitor& monitor) const {
    const File turn = lock("files", monitor);
    monitor.kept_backup(write_text_file(path_ / name, text));
}

bool JobFolder::is_done(const Job& job, const JobStep& step) const {
    std::error_code ignored;
    return exists(path_ / result_of(job, step), ignored);
}

Path JobFolder::work_of(const Job& job, const JobStep& step) const {
    const char* ending = step.kind == JobStep::Kind::Play   ? ".jsonl.zst"
                         : step.kind == JobStep::Kind::Book ? ".json"
                                                            : "";
    return path_ / folder_of(job, step) / (name_of(job, step) + ending);
}

std::uint64_t JobFolder::games_stored(const Job& job, const JobStep& step) const {
    if (is_done(job, step)) return step.games;
    const Path work = work_of(job, step);
    std::error_code none_yet;
    if (step.kind == JobStep::Kind::Play)
        return exists(work, none_yet) ? std::min(step.games, games_in(work)) : 0;
    std::uint64_t games = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(work, none_yet))
        games += entry.path().extension() == ".zst" ? games_in(entry.path()) : 0;
    return std::min(step.games, games);
}

Path JobFolder::failure_file(const Job& job, const JobStep& step) const {
    return path_ / folder_of(job, step) / (name_of(job, step) + ".failed");
}

std::optional<std::string> JobFolder::failure_of(const Job& job, const JobStep& step) const {
    std::error_code ignored;
    if (is_done(job, step) || !exists(failure_file(job, step), ignored)) return std::nullopt;
    return std::string(trim(read_text_file(failure_file(job, step))));
}

void JobFolder::set_failure(const Job& job, const JobStep& step,
                            const std::optional<std::string>& cause) const {
    std::error_code none_was_there;
    remove(failure_file(job, step), none_was_there);
    if (cause) write_text_file(failure_file(job, step), without_folder(*cause, path_) + '\n');
}

File JobFolder::lock(const Job& job, const JobStep& step, const Monitor& monitor) const {
    return lock_when_free(path_ / folder_of(job, step) / fmt::format(".{}.lock", name_of(job, step)),
                          monitor);
}

File JobFolder::lock(const std::string& task, const Monitor& monitor) const {
    return lock_when_free(path_ / fmt::format(".{}.lock", task), monitor);
}

std::string without_folder(std::string message, const Path& folder) {
    const std::string prefix = (folder / "").string();
    for (auto at = message.find(prefix); at != std::string::npos; at = message.find(prefix, at + 1)) {
        if (at == 0 || message[at - 1] == ' ' || message[at - 1] == '\'') message.erase(at, prefix.size());
    }
    return message;
}

}  // namespace fairylab
