#include "engine/uci/uci.hpp"

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "engine/xboard/xboard.hpp"

namespace fairylab::cli {
namespace {

template <auto RunProtocol>
void engine_main(const Call& call) {
    Catalogue catalogue = call.catalogue();
    // Both are protocols of chess until the other end says otherwise.
    const std::string first = call.arguments().empty() ? "chess" : call.arguments().front();
    const VariantPtr variant = catalogue.find_name_or_file(first);
    // A variant given as a file is added, so that the GUI can come back to it.
    if (std::ranges::count(catalogue.names(), variant->name()) == 0) catalogue.add_file(first);
    RunProtocol(catalogue, variant, call.streams().in, call.streams().out);
}

}  // namespace

Command uci_command() {
    return {"uci", "[VARIANT]", "Be a UCI engine", 0, 1, {}, engine_main<run_uci>};
}

Command xboard_command() {
    return {"xboard", "[VARIANT]", "Be an engine for XBoard and WinBoard", 0, 1, {}, engine_main<run_xboard>};
}

}  // namespace fairylab::cli
