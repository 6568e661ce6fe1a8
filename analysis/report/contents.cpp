#include "analysis/report/contents.hpp"

#include "analysis/presets.hpp"
#include "analysis/report/exhibits.hpp"
#include "analysis/report/old_folders.hpp"
#include "engine/book/book_file.hpp"
#include "engine/eval/default_weights.hpp"
#include "jobs/progress.hpp"

namespace fairylab {
namespace {

/// Keeps the page of a large sweep small enough to post. Every variant is still in its comparison.
constexpr std::size_t kMostExhibits = 24;

bool has_entry(const Json& results, const std::string& list, const std::string& variant) {
    const auto entries = results.find(list);
    return entries != results.end() && std::any_of(entries->begin(), entries->end(), [&](const Json& entry) {
               return entry.value("variant", "") == variant;
           });
}

class FolderReader {
public:
    FolderReader(jobs::Plan plan, Monitor& monitor) : plan_(std::move(plan)), monitor_(monitor) {
        contents_.folder = plan_.store.path();
    }

    ReportContents read() && {
        read_results();
        const auto listed =
            static_cast<std::size_t>(std::ranges::count_if(plan_.subjects, &jobs::Subject::listed));
        contents_.title = listed == 1 ? plan_.subjects.front().name : plan_.name;
        if (plan_.record.contains("description"))
            contents_.description = text_field(plan_.record, "description");
        const Json games = contents_.results.value("games", Json());
        contents_.subtitle =
            fmt::format("{} {} {}by {}engine games", is_finished() ? "A" : "An unfinished", plan_.kind,
                        listed == 1 ? "" : fmt::format("of {} variants ", listed),
                        games.is_number_unsigned() ? grouped(games.get<std::uint64_t>()) + ' ' : "");
        const std::size_t shown = std::min(listed, kMostExhibits);
        for (const jobs::Subject& subject : std::span(plan_.subjects).first(shown)) {
            monitor_.throw_if_stopped();
            contents_.exhibits.push_back(
                exhibit_of(subject, std::min(kExploredPositions, 4 * kExploredPositions / shown)));
        }
        contents_.results["variants_listed"] = listed;
        write_recipe();
        return std::move(contents_);
    }

private:
    [[nodiscard]] bool is_finished() const { return contents_.results.at("failures").empty(); }

    /// Refuses, and keeps what was there, unless the findings can be read from the two together.
    void add_results(const Json& more) {
        Json results = contents_.results;
        results.update(more);
        // Stored work serves its rules under any name.
        for (const jobs::Promise& promise : plan_.subjects.front().promises) {
            if (plan_.subjects.size() > 1 || !results.contains(promise.list)) continue;
            for (Json& entry : results[promise.list]) entry["variant"] = plan_.subjects.front().name;
        }
        contents_.findings = findings_in(results);
        contents_.results = std::move(results);
    }

    /// The stored results serve only if they are whole and of this plan, since the work may have gone on
    /// after them. Only an account of the whole job has a list of failures.
    void read_results() {
        const Path file = plan_.store / jobs::kResultsFile;
        const auto take_stored = [&](const Json& stored) {
            check_format(stored, jobs::kFolderFormat);
            if (field(field(stored, "job"), "hash") == plan_.hash && list_field(stored, "failures").empty())
                add_results(stored);
        };
        if (plan_.store.has(jobs::kResultsFile))
            contents_.gather("The stored results, for which the work stands in", file,
                             [&] { read_json_file(file, take_stored); });
        for (const jobs::PartialResult& part : plan_.so_far) {
            if (!contents_.results.contains("failures"))
                contents_.gather(part.what, plan_.store.path(), [&] { add_results(part.read(monitor_)); });
        }
        if (!contents_.results.contains("failures") || !is_finished()) note_failures();
    }

    void note_failures() {
        const std::vector<jobs::Progress> progress = progress_of(plan_, plan_.all());
        if (!contents_.results.contains("failures"))
            contents_.results["failures"].push_back(
                {{"variant", plan_.subjects.front().name},
                 {"error", progress.front().failure.value_or("its command has not given the final answer")}});
        for (Json& failure : contents_.results["failures"]) {
            const auto subject =
                std::ranges::find(plan_.subjects, text_field(failure, "variant"), &jobs::Subject::name);
            const jobs::Progress& own = progress.at(subject - plan_.subjects.begin());
            failure["error"] = jobs::without_folder(text_field(failure, "error"), plan_.store.path());
            std::vector<std::string> lacks;
            for (const auto& [list, noun] : subject->promises) {
                if (!has_entry(contents_.results, list, subject->name)) lacks.push_back("no " + noun);
            }
            contents_.missing.push_back(
                fmt::format("{}: {}{} ({}).", subject->name, lacks.empty() ? "unfinished" : join(lacks, ", "),
                            own.games == 0 ? ""
                                           : fmt::format(", with {} of {} games played",
                                                         grouped(own.games_stored), grouped(own.games)),
                            text_field(failure, "error")));
        }
    }

    Json exhibit_of(const jobs::Subject& subject, std::size_t explored_positions) {
        const VariantPtr variant = at_place((plan_.store / jobs::kPlanFile).string(), subject.variant);
        Json exhibit = rules_exhibit(*variant);
        exhibit["name"] = subject.name;
        // What an unfinished job has yet to write is already among its failures.
        const auto gather = [&](std::string_view what, const Path& source,
                                const std::function<void()>& read) {
            if (!source.empty() && (is_finished() || (exists(source) && file_size(source) > 0)))
                contents_.gather(fmt::format("{} of {}", what, subject.name), source, read);
        };
        gather("The heat maps", is_weights_keyword(subject.weights) ? Path() : Path(subject.weights),
               [&] { exhibit["squares"] = squares_exhibit(chosen_weights(variant, subject.weights)); });
        if (is_weights_keyword(subject.weights))
            exhibit["squares"] = squares_exhibit(chosen_weights(variant, subject.weights));
        gather("The opening explorer", subject.book, [&] {
            exhibit["explorer"] =
                explorer_exhibit(read_book_file(subject.book, *variant), explored_positions);
        });
        const auto draw = [&](const char* list, const std::string& what,
                              const std::function<void(const Json&)>& read) {
            for (const Json& answer : contents_.results.value(list, Json::array())) {
                if (answer.value("variant", "") == subject.name)
                    contents_.gather(what + " of " + subject.name, plan_.store.path(), [&] { read(answer); });
            }
        };
        draw("endings", "The longest wins",
             [&](const Json& survey) { exhibit["longest_wins"] = longest_wins_exhibit(survey, variant); });
        draw("improvements", "The repaired boards", [&](const Json& race) {
            for (const Json& repair : race.value("repairs", Json::array()))
                exhibit["repairs"].push_back(rules_exhibit(*jobs::variant_in(repair)));
        });
        draw("inventions", "The new pieces",
             [&](const Json& answer) { exhibit["inventions"] = rules_exhibit(*jobs::variant_in(answer)); });
        if (subject.games.empty()) return exhibit;
        const auto played = std::ranges::find_if(
            subject.games, [](const Path& log) { return jobs::first_run_in(log) != nullptr; });
        const Path& log = played == subject.games.end() ? subject.games.front() : *played;
        gather("The games", log, [&] { exhibit["games"] = games_exhibit(log, *variant); });
        return exhibit;
    }

    void write_recipe() {
        Recipe& recipe = contents_.recipe;
        const std::vector<std::string> engines = contents_.results.value("engines", plan_.store.engines());
        if (!engines.empty())
            recipe.notes.push_back(fmt::format("The games were played by {}.", join(engines, " and ")));
        if (plan_.record.is_null()) {
            recipe.notes.emplace_back(
                "The folder does not record its command. Run that again and it does, and plays nothing "
                "twice.");
            return;
        }
        const bool has_cross_check = plan_.record.contains("cross_check");
        recipe.command =
            fmt::format("fairylab batch {}{}", jobs::kReportFile, has_cross_check ? " --engine SPEC" : "");
        recipe.files.emplace_back(jobs::kPlanFile, compact_text(plan_.record));
        if (has_cross_check)
            recipe.notes.push_back("The cross-check needs the same build of its engine too. Its SPEC was: " +
                                   text_field(plan_.record["cross_check"], "engine"));
    }

    jobs::Plan plan_;
    Monitor& monitor_;
    ReportContents contents_;
};

}  // namespace

ReportContents contents_of(const Path& folder, Monitor& monitor) {
    std::error_code ignored;
    if (!is_directory(folder, ignored)) refuse("{}: there is no such folder", folder.string());
    const jobs::Store store(folder);
    return FolderReader(store.has(jobs::kPlanFile) ? read_plan(store, plan_in) : plan_of_old_folder(store),
                        monitor)
        .read();
}

void ReportContents::gather(std::string_view what, const Path& source, const std::function<void()>& read) {
    std::error_code ignored;
    const auto damage = exists(source, ignored) ? jobs::damage_of(source, read)
                                                : "the folder has no " + source.filename().string();
    if (damage) missing.push_back(fmt::format("{}: {}.", what, jobs::without_folder(*damage, folder)));
}

}  // namespace fairylab
