#pragma once

#include "analysis/batch/site.hpp"
#include "analysis/batch/task_fields.hpp"

namespace fairylab {

/// A finding in plain words, under its topic.
struct Statement {
    std::string topic;
    std::string text;
};

/// All that a job knows of one kind of task: its settings, its work and its answer.
class TaskSchema {
public:
    struct Names {
        TaskKind kind;
        const char* name;     ///< in a job file and in plan.json
        const char* results;  ///< the list of results.json that holds its answers
        const char* noun;     ///< what a report says that it lacks
        /// If not, a job file asks for it by giving its settings, and not by naming it in `tasks`.
        bool is_named_in_tasks = true;
    };

    explicit TaskSchema(Names of_kind) : names(of_kind) {}
    virtual ~TaskSchema() = default;

    [[nodiscard]] virtual bool is_in(const Job& job) const = 0;
    /// Gives the job this task with its usual settings. Returns a reader for each that a job file may set.
    virtual TaskFields::Readers add_to(Job& job, TaskFields& fields) const = 0;

    /// These two put its settings into plan.json, and take them from there.
    virtual void store(const Job& job, Json& record) const = 0;
    virtual void load(const Json& record, Job& job) const = 0;

    /// What it will do, as a line of a plan's summary.
    [[nodiscard]] virtual std::string summary(const Job& job) const = 0;
    /// Its work for one variant. The result is its answer, in JSON.
    [[nodiscard]] virtual jobs::Task task(const SitePtr& site) const = 0;
    /// Says what that answer means.
    virtual void tell(const Json& answer, std::vector<Statement>& statements) const = 0;

    Names names;
};

/// Every kind, in the order of a job's work and of its results.
std::span<const TaskSchema* const> task_schemas();
const TaskSchema& schema_of(TaskKind kind);

}  // namespace fairylab
