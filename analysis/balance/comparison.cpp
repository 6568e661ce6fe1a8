#include "analysis/balance/comparison.hpp"

#include <algorithm>
#include <utility>

namespace fairylab {
namespace {

/// One entry, and the one that is taken from it.
using BalancePair = std::pair<const Balance*, const Balance*>;

Claim mean_difference(std::span<const BalancePair> pairs, Measure measure) {
    const double factor = 1 / static_cast<double>(pairs.size());
    std::vector<Summand> summands;
    for (const auto& [entry, base] : pairs) {
        summands.push_back({factor, &entry->measures[measure]});
        summands.push_back({-factor, &base->measures[measure]});
    }
    const Measured sum = weighted_sum(summands);
    return {sum.finding, sum.p_value()};
}

Claims mean_differences(std::span<const BalancePair> pairs) {
    Claims claims;
    for (const Measure measure : kMeasures) claims[measure] = mean_difference(pairs, measure);
    return claims;
}

Claims differences(const Balance& entry, const Balance& base) {
    return mean_differences(std::array{BalancePair(&entry, &base)});
}

Claim lopsidedness(const Balance& balance) {
    const Measured& score = balance.measures[Measure::WhiteScore];
    if (!score.finding.estimate) return {score.finding};
    const auto [value, low, high] = *score.finding.estimate;
    return {{Estimate{value - 0.5, low - 0.5, high - 0.5}}, score.p_value(0.5, kTolerableEdge)};
}

/// The base of each family that is listed.
std::map<std::size_t, std::size_t> family_bases(std::span<const Contender> contenders) {
    std::map<std::size_t, std::size_t> bases;
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        const Standing& standing = contenders[i].standing;
        if (!standing.listed) continue;
        std::size_t& base = bases.emplace(standing.family, i).first->second;
        if (standing.keeps_parent_rules && !contenders[base].standing.keeps_parent_rules) base = i;
    }
    return bases;
}

ContenderClaims claims_about(const Contender& contender, const Contender* base, const Contender* reference) {
    ContenderClaims claims;
    for (std::size_t budget = 0; budget < contender.budgets.size(); ++budget) {
        const Balance& balance = contender.budgets[budget];
        BudgetClaims& here = claims.budgets.emplace_back(BudgetClaims{lopsidedness(balance)});
        if (base != nullptr) here.from_base = differences(balance, base->budgets[budget]);
        if (reference != nullptr && reference != &contender)
            here.draws_beyond_reference = differences(balance, reference->budgets[budget])[Measure::DrawRate];
    }
    if (contender.budgets.size() > 1)
        claims.trend = differences(contender.budgets.back(), contender.budgets.front());
    return claims;
}

/// Of the `axis`th option, where it has `value` and not the base's.
OptionEffect effect_of(std::span<const Contender> family, const Standing& base, std::size_t axis,
                       const std::string& value) {
    OptionEffect effect{base.parent, {base.options[axis].option, value}, base.options[axis].value};
    std::vector<std::vector<BalancePair>> pairs(family.front().budgets.size());
    for (const Contender& with : family) {
        std::vector<SweptOption> options = with.standing.options;
        if (std::exchange(options[axis].value, effect.base_value) != value) continue;
        const auto without = std::ranges::find_if(
            family, [&](const Contender& other) { return other.standing.options == options; });
        if (without == family.end()) continue;
        ++effect.pairs;
        for (std::size_t budget = 0; budget < pairs.size(); ++budget)
            pairs[budget].emplace_back(&with.budgets[budget], &without->budgets[budget]);
    }
    if (effect.pairs > 0) std::ranges::transform(pairs, std::back_inserter(effect.budgets), mean_differences);
    return effect;
}

void add_effects(std::span<const Contender> family, const Standing& base,
                 std::vector<OptionEffect>& effects) {
    for (std::size_t axis = 0; axis < base.options.size(); ++axis) {
        std::set<std::string> seen{base.options[axis].value};
        for (const Contender& contender : family) {
            const std::string& value = contender.standing.options[axis].value;
            if (!seen.insert(value).second) continue;
            if (OptionEffect effect = effect_of(family, base, axis, value); effect.pairs > 0)
                effects.push_back(std::move(effect));
        }
    }
}

/// Holm's correction. A claim that is made in two places counts once, and is known by its figures.
class ClaimFamily {
public:
    void add(Claim& claim) {
        if (!claim.p_value || !claim.finding.estimate) return;
        const Estimate& estimate = *claim.finding.estimate;
        places_[{*claim.p_value, std::abs(estimate.value), estimate.half_width()}].push_back(&claim);
    }
    void add(Claims& claims) {
        for (Claim& claim : claims) add(claim);
    }
    template <class Some>
    void add(std::optional<Some>& some) {
        if (some) add(*some);
    }

    /// Returns how many there are.
    std::size_t adjust() {
        std::vector<double> raw;
        raw.reserve(places_.size());
        for (const auto& [figures, claims] : places_) raw.push_back(figures[0]);
        const std::vector<double> adjusted = holm_adjusted(raw);
        auto next = adjusted.begin();
        for (const auto& [figures, claims] : places_) {
            for (Claim* claim : claims) claim->p_value = *next;
            ++next;
        }
        return raw.size();
    }

private:
    std::map<std::array<double, 3>, std::vector<Claim*>> places_;
};

}  // namespace

Ordering ContenderClaims::ordering(Measure measure) const {
    std::set<int> directions;
    for (const BudgetClaims& budget : budgets)
        directions.insert(budget.from_base ? (*budget.from_base)[measure].direction() : 0);
    if (directions.contains(1) && directions.contains(-1)) return Ordering::Reverses;
    if (!directions.contains(0)) return Ordering::Holds;
    return directions.size() > 1 ? Ordering::Unsure : Ordering::NoDifference;
}

Comparison::Comparison(std::vector<Contender> all) : contenders(std::move(all)), claims(contenders.size()) {
    const std::map<std::size_t, std::size_t> bases = family_bases(contenders);
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        if (!contenders[i].standing.listed) continue;
        const std::size_t own_base = bases.at(contenders[i].standing.family);
        const std::size_t base = own_base == i ? bases.begin()->second : own_base;
        claims[i] = claims_about(contenders[i], base == i ? nullptr : &contenders[base], reference());
        if (base != i) claims[i].base = base;
    }
    for (const auto& [family, base] : bases) {
        const auto members = std::ranges::equal_range(
            contenders, family, {}, [](const Contender& one) { return one.standing.family; });
        add_effects(members, contenders[base].standing, effects);
    }

    ClaimFamily family;
    for (ContenderClaims& about : claims) {
        for (BudgetClaims& budget : about.budgets) {
            family.add(budget.lopsided);
            family.add(budget.from_base);
            family.add(budget.draws_beyond_reference);
        }
        family.add(about.trend);
    }
    for (OptionEffect& effect : effects) {
        for (Claims& budget : effect.budgets) family.add(budget);
    }
    claim_count = family.adjust();
}

const Contender* Comparison::reference() const {
    const auto found =
        std::ranges::find_if(contenders, [](const Contender& one) { return one.standing.is_reference; });
    return found == contenders.end() ? nullptr : &*found;
}

}  // namespace fairylab
