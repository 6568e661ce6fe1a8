#include "cli/commands.hpp"
#include "engine/uci/uci.hpp"

namespace fairylab::cli {
namespace {

void uci_main(const Call& call) {
    const Catalogue catalogue = call.catalogue();
    // UCI is a chess protocol until the other end says otherwise.
    const std::string first = call.arguments().empty() ? "chess" : call.arguments().front();
    run_uci(catalogue, catalogue.find_name_or_file(first), call.streams().in, call.streams().out);
}

}  // namespace

Command uci_command() {
    return {"uci", "[VARIANT]", "Be a UCI engine", 0, 1, {}, uci_main};
}

}  // namespace fairylab::cli
