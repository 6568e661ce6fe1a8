#include "cli/framework/run_flags.hpp"

#include <cmath>

#include "engine/eval/default_weights.hpp"
#include "engine/variant/definition.hpp"
#include "jobs/damage.hpp"
#include "jobs/plan.hpp"
#include "selfplay/openings/opening_files.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

/// Whole milliseconds, which is all that UCI can say.
Milliseconds seconds_from(std::string_view text, double least) {
    return Milliseconds(std::round(1000 * parse_number(text, least, 86'400.0)));
}

/// Reads [MOVES/][MINUTES:]SECONDS[+INCREMENT], as cutechess and fastchess do.
void read_time_control(std::string_view text, MoveLimits& pace) {
    const auto take_before = [&](char mark) {
        const auto at = text.find(mark);
        const auto part = at == std::string_view::npos ? std::nullopt : std::optional(text.substr(0, at));
        if (part) text.remove_prefix(at + 1);
        return part;
    };
    if (const auto moves = take_before('/'))
        pace.moves = at_place("the moves", [&] { return parse_number(*moves, 1, kMostPlies); });
    if (const auto minutes = take_before(':')) pace.base = 60 * seconds_from(*minutes, 0);
    const auto seconds = take_before('+');
    pace.base += seconds_from(seconds.value_or(text), pace.has_clock() ? 0 : 0.001);
    if (seconds) pace.increment = seconds_from(text, 0);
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
        at_place("--tc", [&] { read_time_control(call.text("tc"), pace); });
    } else {
        pace.nodes = call.number_or<std::uint64_t>(kDefaultNodes, "nodes", 1, kMostNodes);
    }
    constexpr double kSlowNodesPerMillisecond = 10;
    pace.patience += Milliseconds(static_cast<double>(pace.nodes) / kSlowNodesPerMillisecond);
    if (call.has("timeout")) pace.patience = seconds("timeout");
    if (call.has("time-margin")) {
        if (pace.nodes > 0) refuse("--time-margin needs a clock, from --tc or --movetime");
        const Milliseconds margin =
            at_place("--time-margin", [&] { return seconds_from(call.text("time-margin"), 0); });
        // With no clock to overstep, it adds to the time after which an engine is given up.
        (pace.has_clock() ? pace.margin : pace.patience) += margin;
    }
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
         {"tc", "BASE+INC", "or play on a clock, in seconds, such as 1+0.01; 40/60 is 40 moves a minute"},
         {"time-margin", "SECONDS",
          "an engine may overstep its clock by this much before it forfeits (default: 0)"},
         {"movetime", "SECONDS", "or think this long for each move"},
         {"timeout", "SECONDS",
          "an outside engine that takes this much longer than it is given loses "
          "(default: 30, and 1 for each 10000 nodes)"},
         {"openings", "FILE",
          "start from the lines of a book or PGN file, or from FEN or EPD positions, in turn"},
         kBookPliesFlag,
         kStrictFlag,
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
        call.refuse_flags(std::array{kBookPliesFlag, kStrictFlag}, "without --openings");
        return {};
    }
    std::optional<std::size_t> plies;
    if (call.has("book-plies")) plies = call.number<std::size_t>("book-plies", 1, kMostPlies);
    return read_openings(variant, call.text("openings"), plies, strictness_flag(call), call.monitor());
}

PlayerSpec player_flag(const Call& call, const VariantPtr& variant, const std::string& spec) {
    PlayerSpec player = parse_player_spec(variant, spec);
    const Catalogue shipped;
    const auto* outside = std::get_if<OutsideEngine>(&player.engine);
    if (outside == nullptr || !shipped.section_named(outside->variant)) return player;
    // It is told the position, and whether the arrays are shuffled.
    Rules told = shipped.find(outside->variant)->rules();
    told.start_fen = variant->rules().start_fen;
    told.chess960 = variant->rules().chess960;
    if (rules_hash(told) != variant->hash())
        call.monitor().warn(fmt::format(
            "{} is told to play {}, whose rules are not those of {}; any difference counts against it",
            quote(player.name), quote(outside->variant), quote(variant->name())));
    return player;
}

Strictness strictness_flag(const Call& call) {
    return call.has("strict") ? Strictness::Refuse : Strictness::Skip;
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
    // Release 0.1 kept only ASCII, and its folder is still the place if it is this subject's.
    Path old = parent / file_name_for(subject, false).append(suffix);
    for (const char* name : {jobs::kSettingsFile, jobs::kPlanFile}) {
        bool is_its = false;
        jobs::damage_of(old / name, [&] {
            is_its = read_text_file(old / name).find(compact_text(subject)) != std::string::npos;
        });
        if (is_its) return old;
    }
    return parent / file_name_for(subject).append(suffix);
}

}  // namespace fairylab::cli
