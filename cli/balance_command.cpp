#include "cli/answers.hpp"
#include "cli/commands.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

void balance_main(const Call& call) {
    const std::vector<Balance> entries = balance_from_logs(call.logs(), call.monitor());
    call.answer(to_json(entries), balance_text(entries));
}

}  // namespace

Command balance_command() {
    return {"balance",   "LOG...",   "Estimate White's score, draws and game length from logged games",
            1,           kAnyNumber, {},
            balance_main};
}

}  // namespace fairylab::cli
