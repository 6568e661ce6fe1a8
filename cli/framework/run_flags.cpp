#include "cli/framework/run_flags.hpp"

#include <cmath>

#include "engine/eval/default_weights.hpp"
#include "selfplay/openings/opening_files.hpp"

namespace fairylab::cli {
namespace {

/// Whole milliseconds, which is all that UCI can say.
Milliseconds seconds_from(std::string_view text, double least) {
    return Milliseconds(std::round(1000 * parse_number(text, least, 86'400.0)));
}

MoveLimits pace_of(const Call& call) {
    if (call.has("nodes") + call.has("tc") + call.has("movetime") > 1)
        refuse("give only one of --nodes, --tc and --movetime");
    const auto seconds = [&](const std::string& flag) {
        return at_place("--" + flag, [&] { return seconds_from(call.text(flag), 0.001); });
    };
    MoveLimits pace;

    if (call.has("movetime")) {
        pace.move_time = seconds("movetime");
    } else if (call.has("tc")) {
        const std::string_view text = call.text("tc");
        const auto plus = text.find('+');
        at_place("--tc", [&] {
            pace.base = seconds_from(text.substr(0, plus), 0.001);
            if (plus != std::string_view::npos) pace.increment = seconds_from(text.substr(plus + 1), 0);
        });
    } else {
        pace.nodes = call.number_or<std::uint64_t>(kDefaultNodes, "nodes", 1, kMostNodes);
    }
    constexpr double kSlowNodesPerMillisecond = 10;
    pace.patience += Milliseconds(static_cast<double>(pace.nodes) / kSlowNodesPerMillisecond);
    if (call.has("timeout")) pace.patience = seconds("timeout");
    return pace;
}

}  // namespace

std::uint64_t paired_games(const Call& call, const std::string& flag, std::uint64_t fallback) {
    const auto games = call.number_or<std::uint64_t>(fallback, flag, 2, kMostGames);
    if (games % 2 != 0) refuse("--{}: openings are played in pairs, so {} must be even", flag, games);
    return games;
}

std::vector<Flag> with_run_flags(std::vector<Flag> flags) {
    flags.insert(
        flags.end(),
        {{"nodes", "N", "search N nodes a move (default: 2000)"},
         {"tc", "BASE+INC", "or play on a clock, in seconds, such as 1+0.01"},
         {"movetime", "SECONDS", "or think this long for each move"},
         {"timeout", "SECONDS",
          "an outside engine that takes this much longer than it is given loses "
          "(default: 30, and 1 for each 10000 nodes)"},
         {"openings", "FILE",
          "start from the lines of a book or PGN file, or from FEN or EPD positions, in turn"},
         kBookPliesFlag,
         {"opening-plies", "N",
          "vary the first N plies, or N after --openings (default: 8; for balance 12; with --openings 0)"},
         {"no-adjudication", "", "play every game to its end"},
         kOtherEngineFlag});
    return flags;
}

void read_run_flags(const Call& call, RunSettings& settings) {
    constexpr int kMostOpeningPlies = 200;
    settings.seed = call.seed();
    settings.pace = pace_of(call);
    OpeningPolicy& openings = settings.openings;
    openings.starts = openings_flag(call, settings.variant);
    openings.plies =
        call.number_or(openings.starts.empty() ? openings.plies : 0, "opening-plies", 0, kMostOpeningPlies);
    constexpr int kPliesThatLeaveABook = 4;
    const auto has_book = [](const PlayerSpec& player) {
        const auto* builtin = std::get_if<BuiltinEngine>(&player.engine);
        return builtin != nullptr && builtin->book;
    };
    if (openings.plies > kPliesThatLeaveABook && std::ranges::any_of(settings.players, has_book))
        call.monitor().warn(
            fmt::format("after {} varied plies few games are still in a player's book; try --opening-plies "
                        "2",
                        openings.plies));
    if (call.has("no-adjudication")) settings.adjudicate = false;
}

LogTarget log_target(const Call& call) {
    return {call.output(), call.has("allow-other-engine")};
}

std::vector<Opening> openings_flag(const Call& call, const VariantPtr& variant) {
    if (!call.has("openings")) {
        call.refuse_flags(std::array{kBookPliesFlag}, "without --openings");
        return {};
    }
    std::optional<std::size_t> plies;
    if (call.has("book-plies")) plies = call.number<std::size_t>("book-plies", 1, kMostPlies);
    return read_openings(variant, call.text("openings"), plies);
}

Effort effort_flag(const Call& call) {
    const std::string name = call.has("effort") ? call.text("effort") : "quick";
    return at_place("--effort", [&] { return effort_named(name); });
}

std::vector<std::uint64_t> budgets_flag(const Call& call) {
    std::set<std::uint64_t> budgets;
    const std::string& list = call.text("nodes");
    at_place("--nodes", [&] {
        for (const std::string_view item : split(list, ',')) {
            if (!budgets.insert(parse_number<std::uint64_t>(item, 1, kMostNodes)).second)
                refuse("{} is given twice", trim(item));
        }
    });
    return {budgets.begin(), budgets.end()};
}

std::optional<Weights> weights_flag(const Call& call, const VariantPtr& variant) {
    if (!call.has("weights")) return std::nullopt;
    return chosen_weights(variant, call.text("weights"));
}

Path output_folder(const Call& call, const std::string& subject, const Path& parent,
                   std::string_view suffix) {
    if (call.has("output")) return call.output();
    // The name is the user's text, so it must not steer the path.
    std::string name = subject.substr(0, 100);
    for (char& c : name) {
        if (!is_letter(c) && !is_digit(c) && c != '-') c = '_';
    }
    return parent / name.append(suffix);
}

}  // namespace fairylab::cli
