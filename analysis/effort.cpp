#include "analysis/effort.hpp"

#include <numeric>

#include "support/text.hpp"

namespace fairylab {

std::uint64_t Effort::most_games() const {
    return std::accumulate(training_games.begin(), training_games.end(),
                           gate_games * training_games.size() + values.rounds * values.games_a_round +
                               values.fresh_games + balance_games);
}

Effort effort_named(std::string_view name) {
    const std::array<Effort, 3> efforts{{
        {.name = "quick",
         .training_games = {500, 500, 500},
         .gate_games = 100,
         .training_nodes = 1000,
         .values =
             {.rounds = 3, .games_a_round = 400, .round_nodes = 500, .fresh_games = 2200, .usual_plies = 180},
         .balance_games = 400,
         .nodes = kDefaultNodes,
         .book = {.positions = 1000, .nodes = 10'000},
         .job = {.tuning = {.rounds = 1, .games = 250, .gate_games = 60, .nodes = 400}, .games = 1000}},
        {.name = "standard",
         .training_games = {1000, 2000, 4000},
         .gate_games = 400,
         .training_nodes = kDefaultNodes,
         .values = {.rounds = 4,
                    .games_a_round = 1000,
                    .round_nodes = 1000,
                    .fresh_games = 20'000,
                    .usual_plies = 130},
         .balance_games = 2000,
         .nodes = kDefaultNodes,
         .book = {.positions = 5000, .nodes = 50'000},
         .job = {.tuning = {.rounds = 2, .games = 600, .gate_games = 200, .nodes = 1000}, .games = 4000},
         .training_seconds = 20 * 60},
        {.name = "thorough",
         .training_games = {2000, 4000, 8000, 16'000},
         .gate_games = 1000,
         .training_nodes = kDefaultNodes,
         .values = {.rounds = 5,
                    .games_a_round = 3000,
                    .round_nodes = 2000,
                    .fresh_games = 40'000,
                    .usual_plies = 130},
         .balance_games = 8000,
         .nodes = 4 * kDefaultNodes,
         .book = {.positions = 20'000, .nodes = 200'000},
         .job = {.tuning = {.rounds = 3, .games = 2000, .gate_games = 400, .nodes = 1000}, .games = 16'000},
         .training_seconds = 90 * 60},
    }};
    const auto* found = std::ranges::find(efforts, name, &Effort::name);
    if (found == efforts.end()) refuse("expected quick, standard or thorough, not {}", quote(name));
    return *found;
}

Effort laddered_effort(std::string_view name) {
    Effort effort = effort_named(name);
    if (name == "quick") {
        effort.ladder = {.values = {{100, 21'000}, {500, 1680}, {2000, 80}},
                         .balance = {{125, 1000}, {500, 560}, {2000, 280}},
                         .depth = {kDepthNodes, 300}};
    } else if (name == "standard") {
        effort.ladder = {.values = {{500, 40'000}, {2000, 5000}, {8000, 800}},
                         .balance = {{500, 4000}, {2000, 2000}, {8000, 800}},
                         .depth = {kDepthNodes, 2000}};
    } else {
        effort.ladder = {.values = {{2000, 80'000}, {8000, 12'000}, {32'000, 2000}},
                         .balance = {{2000, 8000}, {8000, 4000}, {32'000, 1600}},
                         .depth = {kDepthNodes, 8000}};
    }
    // Each engine learns from shallower games, so that together they cost about what one would.
    // A network needs more than a quarter of the time, so timed training costs twice as much.
    effort.values = effort.values.among_engines();
    effort.training_nodes /= effort.values.engines;
    effort.training_seconds /= 2;
    return effort;
}

}  // namespace fairylab
