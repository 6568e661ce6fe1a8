#pragma once

#include "jobs/task.hpp"

namespace fairylab::jobs {

inline constexpr const char* kResultsFile = "results.json";
inline constexpr const char* kResultsTable = "results.csv";
inline constexpr const char* kReportFile = "report.html";

/// A list of results.json that should have an entry for a subject, and what a reader calls that entry.
struct Promise {
    std::string list;
    std::string noun;
};

/// A variant that a plan works on, and where a report finds what is known of it.
struct Subject {
    std::string name;
    std::string rules;  ///< the hash
    /// Compiles it. A plan of thousands keeps them as text until then.
    std::function<VariantPtr()> variant;
    Path folder{};       ///< of its work, within the store
    bool listed = true;  ///< false if it is only there as the reference
    bool is_reference = false;
    std::vector<Promise> promises{};
    std::string weights{};      ///< a file, `default` or `prior`
    Path book{};                ///< empty if it gets none
    std::vector<Path> games{};  ///< logs that could show how it is played, the best first
};

/// One thing that a store can tell of an unfinished job.
struct PartialResult {
    std::string what;                    ///< as a report names it, if it is damaged
    std::function<Json(Monitor&)> read;  ///< gives lists of results.json, and plays nothing
};

/// Results with one list, of one entry.
inline Json as_results(const std::string& list, Json entry) {
    return Json::object({{list, Json::array({std::move(entry)})}});
}

/// A job as the tasks that do it in one store. Each command that plays is a way to make one.
struct Plan {
    Plan(Store in_store, std::string with_name, Json of_record);
    /// A plan about one variant, whose record is its `settings` with all else that a later process needs.
    Plan(Store in_store, const std::string& command, const VariantPtr& variant, const Json& settings);

    /// Adds a task in a group of its own, and returns its place.
    std::size_t add(Task task, Selection needs = {});
    /// Adds a task that is in no group.
    std::size_t add_shared(Task task, const std::string& stage, Selection needs = {});

    [[nodiscard]] Selection all() const;
    /// The chosen tasks, with every task that they need.
    [[nodiscard]] Selection with_needs(const Selection& chosen) const;
    /// Whether it is the plan that was last begun in its store.
    [[nodiscard]] bool is_stored() const;
    /// Makes it so. Another plan and its results are set aside, or they would pass for this one's.
    void write(Monitor& monitor) const;
    /// Writes results.json for a plan that has no failures to report.
    void write_results(Json results, Monitor& monitor) const;

    Store store;
    std::string name;
    Json record;       ///< plan.json, from which the plan can be made again anywhere
    std::string hash;  ///< of the record, apart from its name and description
    std::vector<Subject> subjects;
    std::vector<Task> tasks;                                       ///< each after those that it needs
    std::vector<std::string> stages{"tune", "calibrate", "play"};  ///< in order; some may have no tasks
    /// Whether the other tasks go on when one fails. If not, its error ends the run.
    bool survives_failure = false;
    /// Writes what must be in the store before any task begins.
    std::function<void(Monitor&)> prepare = [](Monitor& /*monitor*/) {};

    std::string kind;                   ///< for people, such as "quick study"
    std::vector<std::string> summary;   ///< what it will do, a line for each part
    std::vector<PartialResult> so_far;  ///< what stands in for results.json until it is written
};

/// Makes a plan again from its record, in a store.
using PlanReader = std::function<Plan(const Json& record, const Store& store)>;

/// The plan that was last begun in a folder. Refuses a folder with none.
Plan read_plan(const Store& store, const PlanReader& reader);

std::string plan_hash(Json record);

/// The variant of a record that has its `definition`, `rules` and `lineage`.
VariantPtr variant_in(const Json& record);

/// A heading, and the lines of the plan's summary.
std::string summary_text(const Plan& plan);

/// Joins the counts, as in "500 and 2000".
std::string counts_text(std::span<const std::uint64_t> counts, std::string_view separator = " and ");

}  // namespace fairylab::jobs
