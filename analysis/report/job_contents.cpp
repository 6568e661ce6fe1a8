#include "analysis/batch/progress.hpp"
#include "analysis/batch/results.hpp"
#include "analysis/report/contents.hpp"
#include "analysis/report/exhibits.hpp"
#include "engine/book/book_file.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"

namespace fairylab {
namespace {

/// Keeps the page of a large sweep small enough to post. Every variant is still in its comparison.
constexpr std::size_t kMostExhibits = 24;

class JobReader {
public:
    JobReader(const JobFolder& folder, Monitor& monitor)
        : folder_(folder), monitor_(monitor), job_(folder.read_plan()) {
        contents_.folder = folder.path();
    }

    ReportContents read() && {
        if (!read_stored_results()) {
            contents_.results = to_json(job_, collect_results(job_, folder_, monitor_));
            contents_.findings = findings_in(contents_.results);
            note_failures();
        }
        const auto listed = static_cast<std::size_t>(
            std::ranges::count_if(job_.entrants, [](const Entrant& one) { return one.standing.listed; }));
        contents_.title = listed == 1 ? job_.entrants.front().standing.name : job_.name;
        contents_.description = job_.description;
        contents_.subtitle = fmt::format("{} study of {} variant{} by engine games",
                                         contents_.results["failures"].empty() ? "A" : "An unfinished",
                                         listed, listed == 1 ? "" : "s");
        const std::size_t shown = std::min(listed, kMostExhibits);
        for (std::size_t entrant = 0; entrant < shown; ++entrant) {
            monitor_.throw_if_stopped();
            contents_.exhibits.push_back(
                exhibit_of(entrant, std::min(kExploredPositions, 4 * kExploredPositions / shown)));
        }
        contents_.results["variants_listed"] = listed;
        write_recipe();
        return std::move(contents_);
    }

private:
    /// They serve only if they are whole and of this plan, since the work may have gone on after them.
    bool read_stored_results() {
        const Path file = folder_ / JobFolder::kResultsJson;
        std::error_code ignored;
        if (!exists(file, ignored)) return false;
        contents_.gather("The stored results, for which the job's steps stand in", file, [&] {
            read_json_file(file, [&](const Json& stored) {
                check_format(stored, 1);
                if (field(field(stored, "job"), "hash") != job_.hash() ||
                    !list_field(stored, "failures").empty())
                    return;
                contents_.findings = findings_in(stored);
                contents_.results = stored;
            });
        });
        return !contents_.results.empty();
    }

    void note_failures() {
        const std::vector<Progress> progress = progress_of(job_, chains_of(job_), folder_);
        for (Json& failure : contents_.results["failures"]) {
            const std::string& name = text_field(failure, "variant");
            const auto entrant = std::ranges::find_if(
                job_.entrants, [&](const Entrant& one) { return one.standing.name == name; });
            const auto place = static_cast<std::size_t>(entrant - job_.entrants.begin());
            const std::string cause = without_folder(text_field(failure, "error"), folder_.path());
            failure["error"] = cause;
            contents_.missing.push_back(fmt::format("{}: {}, with {} of {} games played ({}).", name,
                                                    lacking(place), grouped(progress[place].games_stored),
                                                    grouped(progress[place].games), cause));
        }
    }

    [[nodiscard]] std::string lacking(std::size_t entrant) const {
        constexpr ByTask<const char*> kNames{{"piece values", "openings", "race of changes", "cross-check"}};
        const Entrant& one = job_.entrants[entrant];
        const auto has = [&](const char* list) {
            const Json& answers = contents_.results.at(list);
            return std::any_of(answers.begin(), answers.end(),
                               [&](const Json& answer) { return answer.at("variant") == one.standing.name; });
        };
        std::vector<std::string> parts;
        if (job_.wants_balance && !has(one.standing.listed ? "variants" : "reference"))
            parts.emplace_back("no balance");
        for (const Task task : kTasks) {
            if (job_.wants(task, one) && !has(results_field(task)))
                parts.push_back(fmt::format("no {}", kNames[task]));
        }
        return join(parts, ", ");
    }

    /// A part whose step is not done is already among the failures.
    void gather_from(const JobStep& step, std::string_view what, const Path& source,
                     const std::function<void()>& read) {
        const std::size_t named = contents_.missing.size();
        contents_.gather(fmt::format("{} of {}", what, job_.entrants[step.entrant].standing.name), source,
                         read);
        if (!contents_.results["failures"].empty() && !folder_.is_done(job_, step))
            contents_.missing.resize(named);
    }

    Json exhibit_of(std::size_t entrant, std::size_t explored_positions) {
        const Entrant& one = job_.entrants[entrant];
        const VariantPtr variant =
            at_place((folder_ / JobFolder::kPlan).string(), [&] { return one.variant(); });
        Json exhibit = rules_exhibit(*variant);
        exhibit["name"] = one.standing.name;
        if (job_.weights == WeightsChoice::Tuned) {
            const JobStep tuning = tuning_step(job_, entrant, 0);
            const Path file = folder_ / result_of(job_, tuning);
            gather_from(tuning, "The heat maps", file,
                        [&] { exhibit["squares"] = squares_exhibit(read_weights_file(variant, file)); });
        } else {
            exhibit["squares"] = squares_exhibit(
                job_.weights == WeightsChoice::Prior ? prior_weights(variant) : default_weights(variant));
        }
        if (job_.wants(Task::Book, one)) {
            const JobStep growth = task_step(job_, entrant, Task::Book);
            const Path file = folder_.work_of(job_, growth);
            gather_from(growth, "The opening explorer", file, [&] {
                exhibit["explorer"] = explorer_exhibit(read_book_file(file, *variant), explored_positions);
            });
        }
        if (job_.wants_balance) {
            const JobStep play = best_games(entrant);
            const Path file = folder_.work_of(job_, play);
            gather_from(play, "The games", file, [&] { exhibit["games"] = games_exhibit(file, *variant); });
        }
        return exhibit;
    }

    /// Those of the highest budget that has any.
    [[nodiscard]] JobStep best_games(std::size_t entrant) const {
        std::optional<JobStep> best;
        for (const JobStep& step : steps_of(job_, entrant)) {
            if (step.kind != JobStep::Kind::Play || step.swapped) continue;
            if (!best || (step.nodes > best->nodes && folder_.games_stored(job_, step) > 0)) best = step;
        }
        return best.value();
    }

    void write_recipe() {
        Recipe& recipe = contents_.recipe;
        recipe.command =
            fmt::format("fairylab batch {}{}", JobFolder::kPlan, job_.cross_check ? " --engine SPEC" : "");
        recipe.files.emplace_back(JobFolder::kPlan, compact_text(to_json(job_)));
        const auto engines = contents_.results.value("engines", std::vector<std::string>());
        if (!engines.empty())
            recipe.notes.push_back(fmt::format("The games were played by {}.", join(engines, " and ")));
        if (job_.cross_check)
            recipe.notes.push_back("The cross-check needs the same build of its engine too. Its SPEC was: " +
                                   job_.cross_check->engine);
    }

    const JobFolder& folder_;
    Monitor& monitor_;
    Job job_;
    ReportContents contents_;
};

}  // namespace

ReportContents contents_of_job(const JobFolder& folder, Monitor& monitor) {
    return JobReader(folder, monitor).read();
}

}  // namespace fairylab
