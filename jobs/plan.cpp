#include "jobs/plan.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "engine/variant/definition.hpp"
#include "engine/variant/stored_rules.hpp"
#include "support/random.hpp"

namespace fairylab::jobs {
namespace {

Json record_of(const std::string& command, const Variant& variant, const Json& settings) {
    Json record = settings_claim(variant, {{"command", command},
                                           {"definition", definition_text(variant.rules())},
                                           {"lineage", join(variant.rules().lineage, " ")}})
                      .settings;
    record.update(settings);
    return record;
}

}  // namespace

Plan::Plan(Store in_store, std::string with_name, Json of_record)
    : store(std::move(in_store)),
      name(std::move(with_name)),
      record(std::move(of_record)),
      hash(plan_hash(record)) {}

Plan::Plan(Store in_store, const std::string& command, const VariantPtr& variant, const Json& settings)
    : Plan(std::move(in_store), variant->name(), record_of(command, *variant, settings)) {
    subjects.push_back({name, variant->hash(), [variant] { return variant; }, "."});
}

std::size_t Plan::add(Task task, Selection needs) {
    task.group = tasks.size();
    const std::string stage = task.stage;
    return add_shared(std::move(task), stage, std::move(needs));
}

std::size_t Plan::add_shared(Task task, const std::string& stage, Selection needs) {
    task.stage = stage;
    task.needs = std::move(needs);
    tasks.push_back(std::move(task));
    return tasks.size() - 1;
}

Selection Plan::all() const {
    Selection every(tasks.size());
    std::iota(every.begin(), every.end(), 0);
    return every;
}

Selection Plan::with_needs(const Selection& chosen) const {
    std::set<std::size_t, std::greater<>> wanted(chosen.begin(), chosen.end());
    // A task's needs come before it in the plan, so they are still ahead in this loop.
    for (const std::size_t i : wanted) wanted.insert(tasks[i].needs.begin(), tasks[i].needs.end());
    return {wanted.rbegin(), wanted.rend()};
}

bool Plan::is_stored() const {
    std::string stored;
    damage_of(store / kPlanFile, [&] { stored = read_json_file(store / kPlanFile, plan_hash); });
    return stored == hash;
}

void Plan::write(Monitor& monitor) const {
    const Path file = store / kPlanFile;
    const Lock turn(file, monitor);
    AtomicFile draft(file);
    draft.write(pretty_text(record));
    if (is_stored()) return draft.commit_over_earlier();  // at most its name or description has changed
    if (const auto damage = exists(file) ? damage_of(file) : std::nullopt) {
        discard(file, *damage, monitor);
    } else if (exists(file)) {
        monitor.note(
            fmt::format("The job in {} has changed. Its games are kept, and so are the old plan and results, "
                        "as NAME.~N~.",
                        store.path().string()));
    }
    for (const char* old : {kResultsFile, kResultsTable, kReportFile}) set_aside(store / old);
    draft.commit();
}

void Plan::write_results(Json results, Monitor& monitor) const {
    results.update({{"format", kFolderFormat},
                    {"failures", Json::array()},
                    {"engines", store.engines()},
                    {"job", {{"hash", hash}}}});
    store.write(kResultsFile, pretty_text(results), monitor);
}

Plan read_plan(const Store& store, const PlanReader& reader) {
    if (!store.has(kPlanFile))
        refuse("{}: no job was begun there, as it has no {}", store.path().string(), kPlanFile);
    if (const auto damage = damage_of(store / kPlanFile))
        refuse("{}; the job's command makes that file again", *damage);
    return read_json_file(store / kPlanFile, [&](const Json& record) {
        Plan plan = reader(record, store);
        // An earlier release may have spelt the same rules otherwise, and its results name the plan as it
        // was.
        if (plan.record.contains("definition") && record.contains("definition")) {
            plan.record["definition"] = record["definition"];
            plan.hash = plan_hash(plan.record);
        }
        return plan;
    });
}

std::string plan_hash(Json record) {
    check_format(record, kFolderFormat);
    record.erase("name");
    record.erase("description");
    return digest(compact_text(record));
}

VariantPtr variant_in(const Json& record) {
    const std::vector<IniSection> sections = parse_ini(text_field(record, "definition"), "definition");
    if (sections.size() != 1) refuse("the definition must have one section");
    Rules rules = apply_section({}, sections.front());
    rules.lineage = words_field(record, "lineage");
    auto variant =
        variant_as_stored(std::make_shared<const Variant>(std::move(rules)), text_field(record, "rules"));
    if (!variant) refuse("the definition does not match its rules hash");
    return variant;
}

std::string summary_text(const Plan& plan) {
    const auto listed = std::ranges::count_if(plan.subjects, &Subject::listed);
    return fmt::format("A {} of {}\n  {}\n", plan.kind,
                       listed == 1 ? plan.subjects.front().name : fmt::format("{} variants", listed),
                       join(plan.summary, "\n  "));
}

std::string counts_text(std::span<const std::uint64_t> counts, std::string_view separator) {
    return fmt::format("{}", fmt::join(counts, separator));
}

}  // namespace fairylab::jobs
