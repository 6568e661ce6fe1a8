#include "cli/commands/commands.hpp"
#include "cli/framework/run_flags.hpp"
#include "cli/print/table.hpp"
#include "support/json.hpp"
#include "tuner/spsa/option_tuning.hpp"

namespace fairylab::cli {
namespace {

std::vector<TunedOption> options_of(const Call& call, const PlayerSpec& player) {
    if (!call.has("tune")) {
        if (const auto* builtin = std::get_if<BuiltinEngine>(&player.engine)) return search_options(*builtin);
        refuse("name each option of an outside engine with --tune NAME=START,LOWEST,HIGHEST,STEP");
    }
    std::vector<TunedOption> options;
    for (const std::string& text : call.all("tune")) {
        TunedOption option =
            at_place("--tune " + quote(text), [&] { return parse_tuned_option(player, text); });
        const auto is_same = [&](const TunedOption& other) {
            return same_ignoring_case(other.name, option.name);
        };
        if (std::ranges::any_of(options, is_same)) refuse("--tune: {} is named twice", quote(option.name));
        options.push_back(std::move(option));
    }
    return options;
}

void spsa_main(const Call& call) {
    constexpr std::uint64_t kUsualGames = 6400;
    constexpr std::uint64_t kUsualCheckGames = 1000;
    const VariantPtr variant = call.variant();
    std::string spec = call.has("engine") ? call.text("engine") : "builtin";
    const PlayerSpec player = player_flag(call, variant, spec);
    OptionTuningPlan plan{RunSettings(Purpose::Match, variant, {player, player}),
                          options_of(call, player),
                          paired_games(call, "games", kUsualGames) / 2,
                          paired_games(call, "check-games", kUsualCheckGames),
                          output_folder(call, variant->name(), "spsa"),
                          call.has("allow-other-engine")};
    read_run_flags(call, plan.match);
    const OptionTuning tuning = tune_options(plan, call.monitor());

    std::vector<Row> rows{{"Option", "Start", "Tuned"}};
    for (std::size_t i = 0; i < plan.options.size(); ++i) {
        const auto& [name, axis] = plan.options[i];
        rows.push_back({name, fmt::format("{:5}", axis.start), fmt::format("{:5}", tuning.values[i])});
        if (tuning.values[i] != axis.start || call.has("tune"))
            spec += fmt::format(",option.{}={}", name, tuning.values[i]);
    }
    Json json = to_json(plan, tuning);
    json["engine"] = spec;
    const Finding elo = tuning.gain.elo();
    const std::uint64_t forfeits = tuning.gain.forfeits()[0] + tuning.gain.forfeits()[1];
    const bool shown = elo.estimate && elo.estimate->low > 0;
    call.answer(
        json,
        fmt::format("{}SPSA on {} games of {} at {}\n\n{}\nIn {} fresh games: {}.\n{}\n{}\n",
                    forfeits > 0
                        ? fmt::format("This result rests on forfeits, in {} of the fresh games.\n", forfeits)
                        : "",
                    2 * tuning.pairs, variant->name(), plan.match.pace.text(), table_text(rows),
                    tuning.gain.games(), verdict(elo, "the tuned engine", "the one it began as"),
                    shown ? "To play with these values, give --engine:"
                          : "That shows no gain. To test these values further, give --engine:",
                    spec));
}

}  // namespace

Command spsa_command() {
    return {"spsa",
            "VARIANT",
            "Tune the search parameters, or another engine's options, by playing games",
            1,
            1,
            with_run_flags(
                {{"output,o", "DIR", "keep the work in DIR, and resume from it (default: spsa/VARIANT)"},
                 {"games", "N", "tune on N games, rounded up to a multiple of 64 (default: 6400)"},
                 {"check-games", "N", "then measure the gain on N fresh games (default: 1000)"},
                 {"engine", "SPEC", kEngineHelp},
                 {"tune", "OPTION",
                  "NAME=START,LOWEST,HIGHEST,STEP, or just the name of a search parameter; may be repeated "
                  "(default: every search parameter)",
                  true}}),
            spsa_main};
}

}  // namespace fairylab::cli
