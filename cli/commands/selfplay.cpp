#include "cli/commands/commands.hpp"
#include "cli/framework/run_flags.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

Purpose purpose_of(const Call& call) {
    const std::string name = call.has("purpose") ? call.text("purpose") : "tuning";
    if (name == "tuning") return Purpose::Tuning;
    if (name == "values") return Purpose::Values;
    if (name == "balance") return Purpose::Balance;
    refuse("--purpose: expected tuning, values or balance, not {}", quote(name));
}

PlayerSpec player_of(const Call& call, const VariantPtr& variant) {
    if (call.has("weights") && call.has("engine")) refuse("give only one of --weights and --engine");
    if (const auto weights = weights_flag(call, variant)) return builtin_player("builtin", *weights);
    return player_flag(call, variant, call.has("engine") ? call.text("engine") : "builtin");
}

void selfplay_main(const Call& call) {
    const VariantPtr variant = call.variant();
    RunSettings settings(purpose_of(call), variant, {player_of(call, variant)});
    read_run_flags(call, settings);
    const auto games = call.number<std::uint64_t>("games", 1, kMostGames);
    const LogTarget log = log_target(call);

    std::array<std::uint64_t, 3> results{};
    std::uint64_t audited = 0;
    std::uint64_t wrong_calls = 0;
    const RunTotals totals = play_run(settings, {games, log}, call.monitor(), [&](const GameRecord& game) {
        ++results[index(game.result)];
        if (game.overruled_call) ++audited;
        if (game.overruled_call.value_or(game.result) != game.result) ++wrong_calls;
    });
    const auto [black_wins, draws, white_wins] = results;

    std::string text = fmt::format("{} holds {} games of {}, {} of them new.\n", log.path.string(),
                                   totals.stored + totals.played, variant->name(), totals.played);
    text += fmt::format("In {} games, White won {}, Black won {}, and {} were drawn.\n", games, white_wins,
                        black_wins, draws);
    if (audited > 0)
        text +=
            fmt::format("Adjudication would have been wrong in {} of the {} games played out to check it.\n",
                        wrong_calls, audited);
    call.answer({{"variant", variant->name()},
                 {"log", log.path.string()},
                 {"games", games},
                 {"played", totals.played},
                 {"white_wins", white_wins},
                 {"draws", draws},
                 {"black_wins", black_wins},
                 {"audited_calls", audited},
                 {"wrong_calls", wrong_calls},
                 {"search_seconds", totals.search_time.count() / 1000}},
                text);
}

}  // namespace

Command selfplay_command() {
    return {"selfplay",
            "VARIANT --games N -o LOG",
            "Play games and log them; run again, it plays only what is missing",
            1,
            1,
            with_run_flags({{"games", "N", "the number of games that the log should hold"},
                            {"output,o", "LOG", "the log; compressed if the name ends in .zst"},
                            {"weights", "W",
                             "play with these: a file, 'linear' or 'prior' (default: the shipped weights)"},
                            {"engine", "SPEC", kEngineHelp},
                            {"purpose", "P",
                             "tuning (random openings, adjudicated; the default), values (random openings, "
                             "played out) or balance (good openings, played out)"}}),
            selfplay_main};
}

}  // namespace fairylab::cli
