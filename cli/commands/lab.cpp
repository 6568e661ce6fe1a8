#include "lab/lab.hpp"

#include <ostream>

#include <oneapi/tbb/task_arena.h>

#include "cli/commands/commands.hpp"
#include "cli/framework/fast_twin.hpp"
#include "lab/server.hpp"
#include "support/command.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

void lab_main(const Call& call) {
    constexpr int kHighestPort = 65'535;
    call.refuse_flags(std::array{Flag{"variants", "", ""}}, "in the lab; put the file in its folder");
    const int port = call.number_or(0, "port", 0, kHighestPort);
    lab::Lab lab(call.arguments().empty() ? "." : call.arguments().front(),
                 {portable_program(), tbb::this_task_arena::max_concurrency(), call.seed()});
    lab::Server server(lab, port);
    call.streams().out << (call.has("json") ? compact_text({{"address", server.address()}})
                                            : "The lab is at " + server.address())
                       << std::endl;
    call.monitor().note(fmt::format("It keeps its work in {}. Ctrl-C closes it.", lab.folder().string()));
    try {
        if (!call.has("no-browser")) launch({"xdg-open", server.address()});
    } catch (const std::system_error&) {
        call.monitor().note("Open that address in a browser.");
    }
    server.serve(call.monitor());
    call.monitor().throw_if_stopped();
}

}  // namespace

Command lab_command() {
    return {
        "lab",
        "[DIR]",
        "Design, play, analyse and study games in the browser",
        0,
        1,
        {{"port", "N", "listen on this port of the loopback address (default: 0, which takes a free one)"},
         {"no-browser", "", "only print the address"}},
        lab_main};
}

}  // namespace fairylab::cli
