#include "analysis/sizing.hpp"
#include "analysis/values/exports.hpp"
#include "cli/commands/commands.hpp"
#include "cli/framework/job_flags.hpp"
#include "cli/print/answers.hpp"
#include "engine/eval/default_weights.hpp"
#include "selfplay/openings/openings.hpp"
#include "tuner/training/gate.hpp"
#include "tuner/training/learning_plan.hpp"

namespace fairylab::cli {
namespace {

/// The flags that only make sense when there are games to play.
constexpr std::array<Flag, 8> kPlayingFlags{{
    {"output,o", "DIR",
     "keep the games and answers in DIR, and resume from it (default: values/VARIANT-EFFORT)"},
    kEffortFlag,
    kBudgetsFlag,
    {"precision", "X", "play until every interval is within X pawns, or X% of the strongest orthodox piece"},
    {"games", "N", "play N fresh games at each budget; with --precision, at most N"},
    {"piece", "LETTER", "spend the games on this piece", true},
    {"try", "MOVES", "what would a new piece with these Betza moves be worth here?"},
    kFirstWeightsFlag,
}};

/// A calibration is there to be cheap, so a budget below its own lowers it. But one that is already made
/// serves any budget, or adding a lower one would waste the games of the others.
void choose_calibration(const Call& call, const std::string& effort, ValuesPlan& plan) {
    const auto folder_at = [&](const std::string& suffix) {
        return output_folder(call, plan.variant->name(), "values", "-" + effort + suffix);
    };
    plan.folder = folder_at("");
    if (plan.nodes.front() < plan.effort.round_nodes) {
        plan.effort.round_nodes = plan.nodes.front();
        const Path own = folder_at(fmt::format("-{}", plan.nodes.front()));
        if (exists(own) || !exists(plan.folder)) plan.folder = own;
    }
    // The last plan counts too, as it may be of a later effort than the folder's own settings.
    for (const char* name : {jobs::kSettingsFile, jobs::kPlanFile}) {
        jobs::damage_of(plan.folder / name, [&] {
            const ValuesEffort made = read_json_file(plan.folder / name, [](const Json& stored) {
                return values_effort_from_json(field(stored, "counts"));
            });
            if (made.fresh_games != plan.effort.fresh_games) return;
            plan.effort.round_nodes = made.round_nodes;
            if (made.engines > 1 && made.engines == plan.effort.engines)
                plan.effort.games_a_round = made.games_a_round;  // a study may have had fewer
        });
    }
}

/// A folder goes on with the ladder that it has, as another version of the engine would size it otherwise.
std::vector<Rung> ladder_for(const ValuesPlan& plan, const Effort& effort) {
    const jobs::Store folder(plan.folder);
    std::vector<Rung> ladder;
    jobs::damage_of(folder / jobs::kPlanFile, [&] {
        const ValuesPlan last = read_json_file(folder / jobs::kPlanFile,
                                               [&](const Json& record) { return values_in(record, folder); });
        if (last.effort.fresh_games == plan.effort.fresh_games) ladder = last.ladder;
    });
    if (!ladder.empty()) return ladder;
    return fitted_to_game(effort, first_weights_in(folder, plan.variant, plan.first_weights)).ladder.values;
}

ValuesPlan values_plan(const Call& call) {
    Effort effort = effort_flag(call);
    ValuesPlan plan{call.variant(), effort.values, {},
                    {effort.nodes}, call.seed(),   call.has("allow-other-engine")};
    refuse_if_over(Game(plan.variant));
    plan.first_weights = weights_flag(call, plan.variant);
    if (call.has("try")) {
        const std::string_view moves = trim(call.text("try"));
        at_place("--try", [&] { plan.try_piece(moves); });
        plan.focus.push_back(plan.newcomer.value());
    }
    const Rules& rules = plan.variant->rules();
    if (call.has("piece") && call.has("trade")) refuse("give only one of --piece and --trade");
    for (const std::string& piece : call.all("piece"))
        plan.focus.push_back(at_place("--piece", [&] { return parse_piece(rules, piece); }));
    for (const std::string& trade : call.all("trade"))
        plan.trades.push_back(at_place("--trade", [&] { return parse_trade(rules, trade); }));
    if (call.has("precision")) {
        const std::string& text = call.text("precision");
        plan.precision = at_place("--precision", [&] { return Precision::parse(rules, text); });
        if (!plan.trades.empty() && plan.precision->unit != Unit::Pawn)
            refuse("--precision: a trade's is given in pawns");
        for (const Surplus& trade : plan.trades) {
            if (std::max(trade, reversed(trade)) == pawn_odds(rules))
                refuse("--precision: the gain of {} is always one pawn; use --games",
                       trade_text(rules, trade));
        }
    }
    if (call.has("games")) plan.games = paired_games(call, "games", 0);
    if (call.has("nodes")) plan.nodes = budgets_flag(call);
    choose_calibration(call, effort.name, plan);
    // What release 0.1 began goes on with that release's counts.
    if (began_in_first_release(jobs::Store(plan.folder))) return plan;
    effort = laddered_effort(effort.name);
    plan.effort = effort.values;
    choose_calibration(call, effort.name, plan);
    if (!call.has("nodes") && !plan.games && !plan.precision && plan.trades.empty())
        plan.ladder = ladder_for(plan, effort);
    return plan;
}

void answer_values(const Call& call, const Valuation& valuation) {
    call.answer(to_json(valuation), values_text(valuation, call.has("details")));
    for (const Path& path : call.outputs("export")) export_values(valuation, path, call.monitor());
}

/// Says so, and returns true, if piece values mean nothing in the game. A trade still has a score.
bool answer_if_pointless(const Call& call, const VariantPtr& variant) {
    const auto empty = call.has("trade") || call.has("try") ? std::nullopt : empty_valuation(variant);
    if (!empty) return false;
    call.answer(to_json(*empty), values_text(*empty, false));
    if (call.has("export")) call.monitor().warn("there are no values, so --export wrote nothing");
    return true;
}

void values_by_play(const Call& call) {
    const ValuesPlan plan = values_plan(call);
    if (answer_if_pointless(call, plan.variant)) return;
    if (!plan.first_weights && !has_shipped_weights(*plan.variant)) {
        call.monitor().note(
            fmt::format("The engine's weights are {}; `fairylab study` would train them first.",
                        default_weights_source(*plan.variant)));
    }
    if (!carry_out(call, plan) && call.has("export"))
        call.monitor().warn("there is no answer yet, so --export wrote nothing");
}

void values_main(const Call& call) {
    for (const Path& path : call.outputs("export")) at_place("--export", [&] { check_values_export(path); });
    if (call.arguments().size() == 1 && call.names_a_variant()) return values_by_play(call);
    const std::vector<Path> logs = call.logs();
    for (const Flag& flag : with_job_flags({kPlayingFlags.begin(), kPlayingFlags.end()})) {
        const std::string name = flag.long_name();
        if (call.has(name)) {
            refuse("--{} needs a variant to play, not logs{}", name,
                   name == "output" ? "; --export writes the answer to a file" : "");
        }
    }
    if (const RunPtr run = is_regular_file(logs.front()) ? jobs::first_run_in(logs.front()) : nullptr;
        run && answer_if_pointless(call, run->variant))
        return;
    answer_values(call, Valuation({values_from_logs(logs, call.monitor(), call.all("trade"))}));
}

}  // namespace

void run_and_answer(const Call& call, const ValuesPlan& plan) {
    const Valuation valuation = run_values(plan, call.monitor());
    call.monitor().note(fmt::format("The games and the answers are in {}.\n", plan.folder.string()));
    answer_values(call, valuation);
}

Command values_command() {
    std::vector<Flag> flags{
        {"trade", "A:B", "how do the pieces A fare against the pieces B, as in Q:RN? Plays only such games",
         true},
        {"export", "FILE", "write the answer as .json, .csv, or .ini lines for Fairy-Stockfish", true},
        kDetailsFlag};
    flags.insert(flags.begin(), kPlayingFlags.begin(), kPlayingFlags.end());
    return {"values",   "VARIANT | LOG...", "Measure piece values by playing for them, or from logged games",
            1,          kAnyNumber,         with_job_flags(flags),
            values_main};
}

}  // namespace fairylab::cli
