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
        {"quick",
         {500, 500, 500},
         100,
         1000,
         {3, 400, 500, 2200, 180},
         400,
         kDefaultNodes,
         {1000, 10'000},
         {{1, 250, 60, 400}, 1000}},
        {"standard",
         {1000, 2000, 4000},
         400,
         kDefaultNodes,
         {4, 1000, 1000, 20'000, 130},
         2000,
         kDefaultNodes,
         {5000, 50'000},
         {{2, 600, 200, 1000}, 4000}},
        {"thorough",
         {2000, 4000, 8000, 16'000},
         1000,
         kDefaultNodes,
         {5, 3000, 2000, 40'000, 130},
         8000,
         4 * kDefaultNodes,
         {20'000, 200'000},
         {{3, 2000, 400, 1000}, 16'000}},
    }};
    const auto* found = std::ranges::find(efforts, name, &Effort::name);
    if (found == efforts.end()) refuse("expected quick, standard or thorough, not {}", quote(name));
    return *found;
}

}  // namespace fairylab
