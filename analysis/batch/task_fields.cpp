#include "analysis/batch/task_fields.hpp"

#include "analysis/batch/task_schema.hpp"

namespace fairylab {
namespace {

std::set<std::string> tasks_named_in(JobFields& fields) {
    std::vector<std::string> known{"balance"};
    for (const TaskSchema* schema : task_schemas()) {
        if (schema->names.is_named_in_tasks) known.emplace_back(schema->names.name);
    }
    std::set<std::string> tasks;
    fields.with_each("tasks", [&](const JobFields::Part& part) {
        const std::string task = to_lower(part.text());
        if (std::ranges::count(known, task) == 0)
            refuse("expected {} or {}, not {}{}", join(std::span(known).first(known.size() - 1), ", "),
                   known.back(), quote(task), did_you_mean(task, known));
        tasks.insert(task);
    });
    return tasks.empty() ? std::set<std::string>{"balance", "book"} : tasks;
}

void read_task_settings(TaskFields& fields, TaskKind kind, TaskFields::Readers readers,
                        const JobFields::Part& settings) {
    readers["variants"] = [&](const JobFields::Part& list) {
        for (Entrant& entrant : fields.job.entrants) entrant.skipped.insert(kind);
        fields.file.each_of(list, [&](const JobFields::Part& part) {
            for (Entrant* entrant : fields.entrants_named(part.text())) entrant->skipped.erase(kind);
        });
    };
    fields.file.each_field_of(settings, [&](const std::string& name, const JobFields::Part& part) {
        if (const auto reader = readers.find(to_lower(name)); reader != readers.end())
            return reader->second(part);
        std::vector<std::string> names;
        for (const auto& known : readers) names.push_back(known.first);
        refuse("unknown field{}", did_you_mean(name, names));
    });
}

}  // namespace

JobFields::Read TaskFields::count_into(std::uint64_t& count, std::int64_t lowest, std::int64_t highest) {
    return [=, &count](const Part& part) { count = whole_number(part.value, lowest, highest); };
}

std::vector<Entrant*> TaskFields::entrants_named(const std::string& name) {
    std::vector<Entrant*> found;
    std::vector<std::string> names;
    for (Entrant& entrant : job.entrants) {
        const Standing& standing = entrant.standing;
        names.push_back(standing.options.empty() ? standing.name : standing.parent);
        if (same_ignoring_case(name, standing.name) || same_ignoring_case(name, names.back()))
            found.push_back(&entrant);
    }
    if (found.empty()) refuse("{} is none of the job's variants{}", quote(name), did_you_mean(name, names));
    return found;
}

void read_tasks(JobFields& fields, const Effort& effort, Job& job) {
    const std::set<std::string> tasks = tasks_named_in(fields);
    job.wants_balance = tasks.contains("balance");
    TaskFields task_fields{fields, effort, job};
    for (const TaskSchema* schema : task_schemas()) {
        const bool is_named = tasks.contains(schema->names.name);
        const bool has_settings = fields.with(schema->names.name, [&](const JobFields::Part& settings) {
            if (!is_named && schema->names.is_named_in_tasks) refuse("it is not among the tasks");
            read_task_settings(task_fields, schema->names.kind, schema->add_to(job, task_fields), settings);
        });
        if (is_named && !has_settings) schema->add_to(job, task_fields);
    }
}

CrossCheckTask usual_cross_check(const Job& job) {
    return {"", job.nodes.front(), std::max<std::uint64_t>(job.games, 2)};
}

}  // namespace fairylab
