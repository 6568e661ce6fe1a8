#include "selfplay/runs/match.hpp"

#include "cli/commands/commands.hpp"
#include "cli/framework/run_flags.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

constexpr std::uint64_t kDefaultGames = 400;
constexpr std::uint64_t kDefaultSprtGames = 100'000;

std::optional<Sprt> sprt_of(const Call& call) {
    if (!call.has("sprt")) {
        if (call.has("logistic")) refuse("--logistic needs --sprt");
        return std::nullopt;
    }
    const auto bounds = split(call.text("sprt"), ',');
    return at_place("--sprt", [&] {
        if (bounds.size() != 2) refuse("expected two Elo differences, as in 0,10");
        const Sprt sprt{parse_number(bounds[0], -200.0, 200.0), parse_number(bounds[1], -200.0, 200.0),
                        call.has("logistic") ? Sprt::Scale::Logistic : Sprt::Scale::Normalised};
        if (sprt.lower >= sprt.upper) refuse("the first bound must be below the second");
        return sprt;
    });
}

void report_sprt(const Sprt& sprt, const MatchScore& score, Json& json, std::string& text) {
    const char* scale = sprt.scale == Sprt::Scale::Logistic ? "logistic" : "normalised";
    const Sprt::Decision decision = sprt.decision(score.pairs());
    const double ratio = sprt.log_likelihood_ratio(score.pairs());
    json["sprt"] = {{"lower", sprt.lower},
                    {"upper", sprt.upper},
                    {"scale", scale},
                    {"llr", ratio},
                    {"decision", std::array{"undecided", "lower", "upper"}[index(decision)]}};
    if (decision == Sprt::Decision::Undecided) {
        text += fmt::format("SPRT: undecided between {:g} and {:g} {} Elo (LLR {:.2f}).\n", sprt.lower,
                            sprt.upper, scale, ratio);
    } else {
        text += fmt::format(
            "SPRT: {:g} {} Elo is accepted over {:g} (LLR {:.2f}). Stopping early biases the Elo above.\n",
            ratio > 0 ? sprt.upper : sprt.lower, scale, ratio > 0 ? sprt.lower : sprt.upper, ratio);
    }
}

/// The answer's first line, if any game was not decided on the board.
std::string forfeits_text(const MatchScore& score, const MoveLimits& pace) {
    const auto [by_a, by_b] = score.forfeits();
    if (by_a + by_b == 0) return "";
    return fmt::format(
        "This result rests on forfeits, in {} of {} games: A forfeited {} of its losses, and B {}.{}\n",
        by_a + by_b, score.games(), by_a, by_b,
        pace.has_clock() ? " If they were on time, a larger --time-margin allows for it." : "");
}

void match_main(const Call& call) {
    const VariantPtr variant = call.variant();
    std::vector<PlayerSpec> players;
    for (const std::string& spec : call.all("engine")) players.push_back(player_flag(call, variant, spec));
    if (players.size() != 2) refuse("--engine must be given twice, once for each player");
    RunSettings settings(Purpose::Match, variant, players);
    read_run_flags(call, settings);
    MatchOptions options{sprt_of(call)};
    if (call.has("pgn")) options.pgn = call.text("pgn");
    RunOrder order{paired_games(call, "games", options.sprt ? kDefaultSprtGames : kDefaultGames)};
    if (call.has("output")) order.log = log_target(call);
    if (order.log && options.pgn &&
        weakly_canonical(absolute(*options.pgn)) == weakly_canonical(absolute(order.log->path)))
        refuse("--pgn and --output name the same file");

    const MatchScore score = play_match(settings, order, call.monitor(), options);
    Json json{{"variant", variant->name()},
              {"pace", settings.pace.text()},
              {"engines", Json::array({players[0].name, players[1].name})}};
    json.update(to_json(score));
    std::string text = forfeits_text(score, settings.pace);
    text += fmt::format("A: {}\nB: {}\n{} games of {} at {}: A won {}, drew {} and lost {}.\n",
                        players[0].name, players[1].name, score.games(), variant->name(),
                        settings.pace.text(), score.wins(), score.draws(), score.losses());
    text += verdict(score.elo(), "A", "B") + ".\n";
    if (options.sprt) report_sprt(*options.sprt, score, json, text);
    call.answer(json, text);
}

}  // namespace

Command match_command() {
    return {"match",
            "VARIANT --engine SPEC --engine SPEC",
            "Play two engines against each other, and report the Elo between them",
            1,
            1,
            with_run_flags(
                {{"engine", "SPEC", kEngineHelp, true},
                 {"games", "N", "an even number of games (default: 400; with --sprt at most 100000)"},
                 {"sprt", "LOW,HIGH", "stop once the games decide between these normalised Elo differences"},
                 {"logistic", "", "take the bounds of --sprt as ordinary Elo"},
                 {"output,o", "LOG", "log the games, so that the match can resume"},
                 {"pgn", "FILE", "write the games as PGN when the match ends"}}),
            match_main};
}

}  // namespace fairylab::cli
