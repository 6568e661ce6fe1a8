#include "analysis/endings/task.hpp"
#include "analysis/endings/words.hpp"
#include "analysis/tasks/schemas.hpp"

namespace fairylab {
namespace {

struct EndingsSchema final : TaskSchema {
    EndingsSchema() : TaskSchema({TaskKind::Endings, "endings", "endings", "endings"}) {}

    [[nodiscard]] bool is_in(const Job& job) const override { return job.wants_endings; }

    TaskFields::Readers add_to(Job& job, TaskFields& /*fields*/) const override {
        job.wants_endings = true;
        return {};
    }

    void store(const Job& /*job*/, Json& record) const override { record["endings"] = Json::object(); }
    void load(const Json& /*record*/, Job& job) const override { job.wants_endings = true; }

    [[nodiscard]] std::string summary(const Job& /*job*/) const override { return kEndingsSummary; }

    [[nodiscard]] jobs::Task task(const SitePtr& site) const override {
        return endings_task(site->folder, [site] { return site->entrant.variant(); });
    }

    void tell(const Json& answer, std::vector<Statement>& statements) const override {
        std::ranges::move(ending_statements(answer), std::back_inserter(statements));
    }
};

}  // namespace

const TaskSchema& endings_schema() {
    static const EndingsSchema kSchema;
    return kSchema;
}

}  // namespace fairylab
