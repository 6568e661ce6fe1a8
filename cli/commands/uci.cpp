#include "engine/uci/uci.hpp"

#include <algorithm>

#include "cli/commands/commands.hpp"

namespace fairylab::cli {
namespace {

void uci_main(const Call& call) {
    Catalogue catalogue = call.catalogue();
    // UCI is a chess protocol until the other end says otherwise.
    const std::string first = call.arguments().empty() ? "chess" : call.arguments().front();
    const VariantPtr variant = catalogue.find_name_or_file(first);
    // A variant given as a file is added, so that UCI_Variant can come back to it.
    if (std::ranges::count(catalogue.names(), variant->name()) == 0) catalogue.add_file(first);
    run_uci(catalogue, variant, call.streams().in, call.streams().out);
}

}  // namespace

Command uci_command() {
    return {"uci", "[VARIANT]", "Be a UCI engine", 0, 1, {}, uci_main};
}

}  // namespace fairylab::cli
