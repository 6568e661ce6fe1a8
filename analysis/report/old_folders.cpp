#include "analysis/report/old_folders.hpp"

#include "analysis/book/task.hpp"
#include "analysis/study/study.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/variant/definition.hpp"

namespace fairylab {
namespace {

/// Puts the finished answer in a file before whatever else the plan can tell.
void add_answer(jobs::Plan& plan, const Path& file, const std::function<Json(const Json&)>& as_results) {
    const auto read = [=](Monitor& /*monitor*/) {
        Json results = read_json_file(file, as_results);
        results["failures"] = Json::array();
        return results;
    };
    if (exists(file)) plan.so_far.insert(plan.so_far.begin(), {"The final answer", read});
}

jobs::Plan old_study(const jobs::Store& store) {
    const VariantPtr variant = Catalogue().find_name_or_file(store / kStudyDefinition);
    jobs::Plan plan = read_json_file(store / jobs::kSettingsFile, [&](Json record) {
        BookEffort book{1, 1};
        jobs::damage_of(store.path(), [&] { book = effort_named(text_field(record, "effort")).book; });
        record.update({{"definition", definition_text(variant->rules())},
                       {"nodes", {field(field(record, "counts"), "nodes")}},
                       {"book", to_json(book)}});
        return plan_of(study_in(record, store));
    });
    plan.subjects.front().weights = store / "weights.json";
    plan.subjects.front().book = store / "book.json";
    add_answer(plan, store / "study.json", results_of_study);
    return plan;
}

/// The first file at the top of the folder whose name has that beginning and holds an answer.
Path first_answer(const jobs::Store& store, std::initializer_list<std::string_view> beginnings) {
    for (const std::string_view beginning : beginnings) {
        for (const Path& file : jobs::files_in(store.path())) {
            const std::string name = file.lexically_relative(store.path());
            if (name.starts_with(beginning) && name.ends_with(".json") && !name.ends_with("-design.json"))
                return file;
        }
    }
    return {};
}

}  // namespace

jobs::Plan plan_of_old_folder(const jobs::Store& store) {
    if (store.has(kStudyDefinition)) return old_study(store);
    const bool is_ours = store.has(jobs::kSettingsFile) || store.has(jobs::kEnginesFile);
    const Path race = is_ours ? first_answer(store, {"improve-"}) : Path();
    std::vector<Path> logs = is_ours ? jobs::logs_in(store.path()) : std::vector<Path>();
    const std::string rules =
        race.empty() ? ""
                     : read_json_file(race, [](const Json& answer) { return text_field(answer, "rules"); });
    std::erase_if(logs, [&](const Path& log) {
        const RunPtr run = jobs::first_run_in(log);
        return !run || (!rules.empty() && run->variant->hash() != rules);
    });
    if (logs.empty())
        refuse("{}: it is not the folder of a study or a job, as it has no {} and no games of one",
               store.path().string(), jobs::kPlanFile);

    jobs::Plan plan(store, "", jobs::first_run_in(logs.back())->variant, Json::object());
    plan.record = nullptr;  // the command that made the folder is not known in full
    plan.kind = "study";
    jobs::Subject& subject = plan.subjects.front();
    subject.games = {logs.back()};
    const auto promise = [&](const char* list, const char* noun, const Path& file) {
        subject.promises = {{list, noun}};
        add_answer(plan, file, [list](const Json& answer) { return jobs::as_results(list, answer); });
    };
    if (!race.empty()) {
        promise("improvements", "race of changes", race);
    } else if (store.has("rounds.jsonl")) {
        promise("option_tunings", "tuned options", store / "spsa.json");
    } else if (store.has("round-1.json")) {
        promise("trainings", "training", store / "train.json");
        subject.weights = store / "weights.json";
    } else if (store.has("weights-0.json")) {
        promise("values", "piece values", first_answer(store, {"values.", "values-", "trade-"}));
    } else {
        refuse(
            "{}: it has games, but no {} says what they were for; the command that played them writes one, "
            "and keeps them",
            store.path().string(), jobs::kPlanFile);
    }
    return plan;
}

}  // namespace fairylab
