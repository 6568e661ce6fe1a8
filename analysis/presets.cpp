#include "analysis/presets.hpp"

namespace fairylab {

Preset preset_in(const Json& record, const jobs::Store& store) {
    check_format(record, jobs::kFolderFormat);
    if (!record.contains("command")) return BatchPlan{Job(record), store};
    const std::string& command = text_field(record, "command");
    if (command == "study") return study_in(record, store);
    if (command == "train") return training_in(record, store);
    if (command == "values") return values_in(record, store);
    if (command == "invent") return invention_in(record, store);
    if (command == "improve" && record.contains("search")) return repair_in(record, store);
    if (command == "improve") return improvement_in(record, store);
    refuse("command: {} is none that this version knows", quote(command));
}

jobs::Plan plan_in(const Json& record, const jobs::Store& store) {
    return std::visit([](const auto& preset) { return plan_of(preset); }, preset_in(record, store));
}

}  // namespace fairylab
