#include "cli/run_flags.hpp"

namespace fairylab::cli {

std::vector<Flag> with_run_flags(std::vector<Flag> flags) {
    flags.insert(flags.end(), {{"nodes", "N", "search N nodes a move (default: 2000)"},
                               {"openings", "FILE", "start from the FEN or EPD positions in FILE, in turn"},
                               {"opening-plies", "N",
                                "vary the first N plies (default: 8; for balance 12; with --openings 0)"},
                               {"no-adjudication", "", "play every game to its end"},
                               kOtherEngineFlag});
    return flags;
}

void read_run_flags(const Call& call, RunSettings& settings) {
    constexpr std::uint64_t kMostNodes = 1'000'000'000'000;
    constexpr int kMostOpeningPlies = 200;
    settings.seed = call.seed();
    settings.nodes = call.number_or<std::uint64_t>(settings.nodes, "nodes", 1, kMostNodes);
    OpeningPolicy& openings = settings.openings;
    if (call.has("openings")) openings.starts = read_start_positions(settings.variant, call.text("openings"));
    openings.plies =
        call.number_or(openings.starts.empty() ? openings.plies : 0, "opening-plies", 0, kMostOpeningPlies);
    if (call.has("no-adjudication")) settings.adjudicate = false;
}

LogTarget log_target(const Call& call) {
    return {call.output(), call.has("allow-other-engine")};
}

}  // namespace fairylab::cli
