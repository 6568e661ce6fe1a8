#include "engine/variant/worth.hpp"

#include <algorithm>

namespace fairylab {
namespace {

constexpr int kEmptyPercent = 70;

/// The chance in percent that the step gets to each square of its path.
std::vector<int> chances_along(Step step, std::size_t length) {
    int clear = 100;   // the chance that no piece stands in the way
    int screened = 0;  // the chance that exactly one does
    for (std::size_t i = Rules::gate({}, step, Color::White).size(); i > 0; --i)
        clear = clear * kEmptyPercent / 100;
    std::vector<int> chances(length);
    for (int& chance : chances) {
        chance = step.way == Way::Hop || step.way == Way::Grasshop ? screened : clear;
        screened =
            ((step.way == Way::Hop ? screened * kEmptyPercent : 0) + clear * (100 - kEmptyPercent)) / 100;
        clear = clear * kEmptyPercent / 100;
    }
    return chances;
}

int reach_of(const Rules& rules, const std::vector<Step>& steps, Coord from) {
    Region counted;
    int total = 0;
    for (const Step step : steps) {
        const std::vector<Coord> path = rules.path(from, step, Color::White);
        const std::vector<int> chances = chances_along(step, path.size());
        // A forward move counts twice a backward one: the enemy is in front.
        const int thirds = step.ranks > 0 ? 4 : step.ranks < 0 ? 2 : 3;
        for (std::size_t i = 0; i < path.size(); ++i) {
            if (!counted[path[i].cell()]) total += chances[i] * thirds / 3;
            counted.set(path[i].cell());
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
    return !movement.has([](Step step) { return step.is_bent() || (step.files + step.ranks) % 2 != 0; });
}

int rough_worth(const Rules& rules, const Movement& movement) {
    // Worth grows slightly faster than reach, as moves that work together can fork.
    const int reach = mean_reach(rules, movement);
    return reach * 55 / 100 + reach * reach / 10'000;
}

}  // namespace fairylab
