#include "cli/commands.hpp"
#include "cli/run_flags.hpp"
#include "selfplay/match.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

constexpr std::uint64_t kDefaultGames = 400;

void run(const Call& call) {
    const VariantPtr variant = call.variant();
    std::vector<PlayerSpec> players;
    for (const std::string& spec : call.all("engine")) players.push_back(parse_player_spec(variant, spec));
    if (players.size() != 2) refuse("--engine must be given twice, once for each player");
    RunSettings settings(Purpose::Match, variant, players);
    read_run_flags(call, settings);
    RunOrder order{call.number_or<std::uint64_t>(kDefaultGames, "games", 2, kMostGames)};
    if (order.games % 2 != 0)
        refuse("--games: openings are played in pairs, so {} must be even", order.games);
    if (call.has("output")) order.log = log_target(call);

    const MatchScore score = play_match(settings, order, call.monitor());
    Json json{{"variant", variant->name()},
              {"nodes", settings.nodes},
              {"engines", Json::array({players[0].name, players[1].name})}};
    json.update(to_json(score));
    call.answer(
        json,
        fmt::format("A: {}\nB: {}\n{} games of {} at {} nodes a move: A won {}, drew {} and lost {}.\n{}.\n",
                    players[0].name, players[1].name, score.games(), variant->name(), settings.nodes,
                    score.wins(), score.draws(), score.losses(), verdict(score.elo(), "A", "B")));
}

}  // namespace

Command match_command() {
    return {
        "match",
        "VARIANT --engine SPEC --engine SPEC",
        "Play two engines against each other, and report the Elo between them",
        1,
        1,
        with_run_flags({{"engine", "SPEC", "builtin[,weights=FILE][,name=NAME][,option.PARAMETER=N]", true},
                        {"games", "N", "an even number of games (default: 400)"},
                        {"output,o", "LOG", "log the games, so that the match can resume"}}),
        run};
}

}  // namespace fairylab::cli
