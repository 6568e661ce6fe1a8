#include "analysis/balance/aim.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace fairylab {
namespace {

/// A linear function of one measure. Each shortfall is the maximum of one or two of these.
struct Facet {
    double constant;
    Summand summand;
};

std::vector<Facet> facets_of(Aim aim, const Balance& balance) {
    const Measured* score = &balance.measures[Measure::WhiteScore];
    if (aim == Aim::Fair) return {{-0.5, {1, score}}, {0.5, {-1, score}}};
    if (aim == Aim::Decisive) return {{0, {1, &balance.measures[Measure::DrawRate]}}};
    return {{1, {-2, &balance.wins[Color::White]}}, {1, {-2, &balance.wins[Color::Black]}}};
}

template <class Pick>
Estimate by_parts(const std::optional<Estimate>& a, const Estimate& b, Pick pick) {
    return a ? Estimate{pick(a->value, b.value), pick(a->low, b.low), pick(a->high, b.high)} : b;
}

}  // namespace

Aim aim_named(std::string_view name) {
    for (const Aim aim : {Aim::Fair, Aim::Decisive, Aim::Both}) {
        if (same_ignoring_case(name, name_of(aim))) return aim;
    }
    refuse("expected fair, decisive or both, not {}", quote(name));
}

std::optional<double> shortfall(Aim aim, const Balance& balance) {
    if (balance.forced_winner) return std::nullopt;
    double largest = 0;
    for (const auto& [constant, summand] : facets_of(aim, balance)) {
        const auto& estimate = summand.measured->finding.estimate;
        if (!estimate) return std::nullopt;
        largest = std::max(largest, constant + summand.factor * estimate->value);
    }
    return largest;
}

Finding gain(Aim aim, const Balance& original, const Balance& changed) {
    // A maximum has a corner, where the usual interval fails. So each pair of facets gets its own interval,
    // and their ends are combined as the values are.
    std::optional<Estimate> most;
    for (const Facet& before : facets_of(aim, original)) {
        std::optional<Estimate> least;
        for (const Facet& after : facets_of(aim, changed)) {
            Finding sum = weighted_sum(std::array{before.summand,
                                                  Summand{-after.summand.factor, after.summand.measured}})
                              .finding;
            if (!sum.estimate) return sum;
            const double shift = before.constant - after.constant;
            const Estimate gap{sum.estimate->value + shift, sum.estimate->low + shift,
                               sum.estimate->high + shift};
            least = by_parts(least, gap, std::ranges::min);
        }
        most = by_parts(most, least.value(), std::ranges::max);
    }
    return {most};
}

}  // namespace fairylab
