#include "analysis/tasks/schemas.hpp"

namespace fairylab {

std::span<const TaskSchema* const> task_schemas() {
    static const std::array kSchemas{&values_schema(), &book_schema(), &improve_schema(),
                                     &cross_check_schema(), &endings_schema()};
    static_assert(kSchemas.size() == index(TaskKind::Count));
    return kSchemas;
}

const TaskSchema& schema_of(TaskKind kind) {
    return **std::ranges::find(task_schemas(), kind,
                               [](const TaskSchema* schema) { return schema->names.kind; });
}

}  // namespace fairylab
