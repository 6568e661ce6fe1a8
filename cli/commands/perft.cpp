#include <chrono>

#include "cli/commands/commands.hpp"
#include "engine/board/game.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

void perft_main(const Call& call) {
    const VariantPtr variant = call.variant();
    const Game game = call.has("fen") ? Game(variant, call.text("fen")) : Game(variant);
    const int depth = call.number("depth", 0, 20);
    const auto start = std::chrono::steady_clock::now();
    const std::uint64_t nodes = game.perft(depth);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    call.answer({{"variant", variant->name()},
                 {"fen", game.fen()},
                 {"depth", depth},
                 {"nodes", nodes},
                 {"seconds", elapsed.count()}},
                fmt::format("{}\n", nodes));
}

}  // namespace

Command perft_command() {
    return {"perft",
            "VARIANT --depth N",
            "Count the legal move sequences of a given length",
            1,
            1,
            {{"depth", "N", "their length in plies"},
             {"fen", "FEN", "count from this position (default: the starting array)"}},
            perft_main};
}

}  // namespace fairylab::cli
