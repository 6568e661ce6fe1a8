#include "engine/variant/worth.hpp"

#include <algorithm>

namespace fairylab {
namespace {

constexpr int kEmptyPercent = 70;

int reach_of(const Rules& rules, const std::vector<Step>& steps, Coord from) {
    Region counted;
    int total = 0;
    for (const Step step : steps) {
        int chance = 100;
        for (const Coord to : rules.path(from, step, Color::White)) {
            // A forward move counts twice a backward one: the enemy is in front.
            const int thirds = step.ranks > 0 ? 4 : step.ranks < 0 ? 2 : 3;
            if (!counted[to.cell()]) total += chance * thirds / 3;
            counted.set(to.cell());
            chance = chance * kEmptyPercent / 100;
        }
    }
    return total;
}

}  // namespace

int expected_reach(const Rules& rules, const Movement& movement, Coord from) {
    // A capture counts twice a quiet move.
    return (2 * reach_of(rules, movement.captures, from) + reach_of(rules, movement.quiet, from)) / 3;
}

int mean_reach(const Rules& rules, const Movement& movement) {
    int total = 0;
    for (const Coord from : rules.squares()) total += expected_reach(rules, movement, from);
    return total / (rules.files * rules.ranks);
}

bool keeps_color(const Movement& movement) {
    const auto is_even = [](Step step) { return (step.files + step.ranks) % 2 == 0; };
    return std::ranges::all_of(movement.quiet, is_even) && std::ranges::all_of(movement.captures, is_even);
}

int rough_worth(const Rules& rules, const Movement& movement) {
    // Slightly more than linear: moves that work together can fork.
    const int reach = mean_reach(rules, movement);
    return reach * 55 / 100 + reach * reach / 10'000;
}

}  // namespace fairylab
