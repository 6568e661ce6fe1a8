#include "lab/folder/job_board.hpp"

#include <algorithm>
#include <cmath>
#include <csignal>

#include "analysis/presets.hpp"
#include "analysis/report/prose.hpp"
#include "jobs/progress.hpp"
#include "support/command.hpp"

namespace fairylab::lab {
namespace {

/// Why a command failed. It is empty if it did not, or was only stopped.
std::string failure_of(const CommandResult& result) {
    constexpr std::string_view kMark = "fairylab: error: ";
    constexpr std::array kUntroubled{0, 130, 128 + SIGTERM};
    if (std::ranges::count(kUntroubled, result.status) > 0) return "";
    const auto mark = result.errors.rfind(kMark);
    return mark != std::string::npos
               ? std::string(trim(std::string_view(result.errors).substr(mark + kMark.size())))
               : fmt::format("its process ended with status {}", result.status);
}

std::string title_of(const jobs::Plan& plan) {
    constexpr std::size_t kMostNamed = 3;
    std::vector<std::string> names;
    for (const jobs::Subject& subject : plan.subjects) {
        if (subject.listed) names.push_back(subject.name);
    }
    return fmt::format("{} of {}", names.size() == 2 ? "comparison" : plan.kind,
                       names.size() > kMostNamed ? count_text(names.size(), "variant") : in_prose(names));
}

}  // namespace

std::vector<std::pair<std::string, JobBoard::StoredJob>> JobBoard::stored_jobs() {
    std::vector<std::pair<std::string, StoredJob>> found;
    for (const Path& job : folder_.job_folders()) {
        const jobs::Store store(folder_ / job);
        std::error_code ignored;
        const auto written = last_write_time(store / jobs::kPlanFile, ignored);
        const std::scoped_lock turn(mutex_);
        StoredJob& stored = stored_[job];
        if (stored.written != written) {
            stored = {written, nullptr, ""};
            try {
                stored.plan = std::make_shared<const jobs::Plan>(read_plan(store, plan_in));
            } catch (const std::exception& error) {
                stored.damage = jobs::without_folder(error.what(), folder_.root());
            }
        }
        found.emplace_back(job, stored);
    }
    std::ranges::sort(found, std::greater(), [](const auto& job) { return job.second.written; });
    return found;
}

Json JobBoard::job_json(const std::string& job, const StoredJob& stored) const {
    if (!stored.plan)
        return {{"folder", job}, {"title", job}, {"state", "damaged"}, {"error", stored.damage}};
    folder_.require_no_link_out(job);
    const jobs::Plan& plan = *stored.plan;
    Json json{{"folder", job}, {"title", title_of(plan)}, {"state", "unfinished"}};
    const jobs::Progress progress = total_of(progress_of(plan, plan.all()));
    if (progress.state() == jobs::Progress::State::Done && plan.store.has(jobs::kResultsFile))
        json["state"] = "finished";
    json.update({{"games", progress.games},
                 {"games_done", progress.games_stored},
                 {"work_left", progress.nodes_a_ply_left}});
    if (progress.failure) json["error"] = jobs::without_folder(*progress.failure, folder_.root());
    return json;
}

void JobBoard::add_run_state(Json& entry) {
    const auto found = runs_.find(text_field(entry, "folder"));
    if (found == runs_.end()) return;
    Run& own = found->second;
    if (own.has_ended) {
        if (!own.error.empty()) entry["error"] = own.error;
        return;
    }
    entry["state"] = own.thread.get_stop_token().stop_requested() ? "stopping" : "running";
    entry.erase("error");
    if (!entry.contains("work_left")) return;
    const double left = entry["work_left"];
    if (!own.first_sight) own.first_sight = {Clock::now(), left};
    const std::chrono::duration<double> spent = Clock::now() - own.first_sight->first;
    if (const double done = own.first_sight->second - left; done > 0)
        entry["seconds_left"] = std::round(spent.count() * left / done);
}

Json JobBoard::list() {
    std::vector<Json> entries;
    for (const auto& [job, stored] : stored_jobs()) {
        try {
            entries.push_back(job_json(job, stored));
        } catch (const std::exception& error) {
            entries.push_back(
                job_json(job, {{}, nullptr, jobs::without_folder(error.what(), folder_.root())}));
        }
    }
    const std::scoped_lock turn(mutex_);
    for (const auto& [job, own] : runs_) {
        // One that has only just begun, or was refused, has no plan in its folder.
        const auto is_its = [&job = job](const Json& entry) { return entry["folder"] == job; };
        if (std::ranges::none_of(entries, is_its) && (!own.has_ended || !own.error.empty()))
            entries.insert(entries.begin(),
                           Json{{"folder", job}, {"title", own.title}, {"state", "damaged"}});
    }
    for (Json& entry : entries) add_run_state(entry);
    return entries;
}

std::vector<std::string> JobBoard::command_line(std::vector<std::string> words) const {
    words.insert(words.begin() + 1, fmt::format("--threads={}", settings_.threads));
    words.insert(words.begin(), settings_.program);
    return words;
}

Json JobBoard::dry_run(const Order& order, const Path& output) const {
    const CommandResult result = run_in_background(
        command_line(order.words(output, {seed_flag(), "--dry-run", "--json"})), folder_.root(), {});
    if (result.status != 0) refuse("{}", failure_of(result));
    return parse_json(result.output);
}

Json JobBoard::price(const Order& order) {
    Path place = order.usual_folder;
    for (int number = 2; exists(folder_ / place); ++number)
        place = fmt::format("{}-{}", order.usual_folder.string(), number);
    Json plan = dry_run(order, place);
    // The same job may have been begun before, here or from the command line.
    for (const auto& [job, stored] : stored_jobs()) {
        if (!stored.plan || stored.plan->hash != plan["hash"]) continue;
        folder_.require_no_link_out(job);
        plan = dry_run(order, place = job);
        break;
    }
    std::vector<std::string> words = order.words(
        place, settings_.seed == kDefaultSeed ? std::vector<std::string>() : std::vector{seed_flag()});
    for (std::string& word : words) {
        const auto is_plain = [](char c) {
            return is_letter(c) || is_digit(c) || std::string_view("-=_./").find(c) != std::string_view::npos;
        };
        if (!std::ranges::all_of(word, is_plain)) word = shell_word(word);
    }
    return {{"folder", place},
            {"games", plan["games"]},
            {"games_done", plan["games_done"]},
            {"seconds", plan["processor_seconds_left"].get<double>() / settings_.threads},
            {"command", "fairylab " + join(words, " ")}};
}

void JobBoard::run(const std::string& job, const std::string& title, std::vector<std::string> words) {
    const std::scoped_lock turn(mutex_);
    if (runs_.contains(job) && !runs_.at(job).has_ended) return;
    if (std::ranges::count_if(runs_, [](const auto& entry) { return !entry.second.has_ended; }) >=
        std::ptrdiff_t{kMostRunning})
        refuse("{} jobs are running, which is the limit; stop one, or wait for it", kMostRunning);
    runs_.erase(job);
    Run& own = runs_[job];
    own.title = title;
    own.thread =
        std::jthread([this, &own, line = command_line(std::move(words))](const std::stop_token& stop) {
            try {
                own.error = failure_of(run_in_background(line, folder_.root(), stop));
            } catch (const std::exception& error) {
                own.error = error.what();
            }
            own.has_ended = true;
        });
}

void JobBoard::start(const Order& order) {
    const std::string job = text_field(price(order), "folder");
    run(job, in_prose(order.variants), order.words(job, {seed_flag()}));
}

void JobBoard::resume(const std::string& job) {
    const Path path = path_of(job);
    if (read_json_file(path / jobs::kPlanFile, std::identity()).contains("cross_check"))
        refuse(
            "this job has an outside engine, which the lab does not start; resume it in a terminal, with "
            "--engine");
    run(job, job, {"batch", "--output=" + path.string(), path / jobs::kPlanFile});
}

void JobBoard::stop(const std::string& job) {
    const std::scoped_lock turn(mutex_);
    if (runs_.contains(job)) runs_.at(job).thread.request_stop();
}

Path JobBoard::path_of(const std::string& job) const {
    if (std::ranges::count(folder_.job_folders(), Path(job)) == 0)
        refuse("the lab's folder has no job in {}", quote(job));
    folder_.require_no_link_out(job);
    return folder_ / job;
}

Json JobBoard::results_of(const std::string& job) const {
    return read_json_file(path_of(job) / jobs::kResultsFile, [](Json results) {
        check_format(results, jobs::kFolderFormat);
        return results;
    });
}

JobBoard::Learnt JobBoard::learnt_for(const Variant& variant) {
    Learnt learnt;
    const auto offer = [&](Path& kept, const Path& file) {
        if (kept.empty() && folder_.holds(file) && exists(folder_ / file)) kept = file;
    };
    for (const auto& [job, stored] : stored_jobs()) {
        if (!stored.plan || stored.plan->subjects.front().rules != variant.hash()) continue;
        const std::string command = stored.plan->record.value("command", "");
        if (command != "study" && command != "train") continue;
        offer(learnt.weights, Path(job) / "weights.json");
        offer(learnt.book, Path(job) / "book.json");
    }
    return learnt;
}

}  // namespace fairylab::lab
