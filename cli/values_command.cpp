#include "cli/answers.hpp"
#include "cli/commands.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

void run(const Call& call) {
    const Values values = values_from_logs(call.logs(), call.monitor());
    call.answer(to_json(values), values_text(values));
}

}  // namespace

Command values_command() {
    return {"values", "LOG...", "Estimate piece values from logged games", 1, kAnyNumber, {}, run};
}

}  // namespace fairylab::cli
