#include "analysis/balance/comparison.hpp"

#include <algorithm>
#include <utility>

namespace fairylab {
namespace {

/// An entry, and the base that is subtracted from it.
using BalancePair = std::pair<const Balance*, const Balance*>;

/// Makes claims, and then corrects them all together by Holm's method.
class ClaimFamily {
public:
    Claim mean_difference(std::span<const BalancePair> pairs, Measure measure) {
        const double factor = 1 / static_cast<double>(pairs.size());
        std::vector<Summand> summands;
        std::set<BalancePair> either_way;
        for (const auto& [entry, base] : pairs) {
            summands.push_back({factor, &entry->measures[measure]});
            summands.push_back({-factor, &base->measures[measure]});
            either_way.insert(std::minmax(entry, base, std::less()));
        }
        Measured sum = weighted_sum(summands);
        const auto p_value = sum.p_value();
        if (auto& estimate = sum.finding.estimate; estimate && is_share(measure))
            estimate = {estimate->value, std::max(estimate->low, -1.0), std::min(estimate->high, 1.0)};
        if (!p_value) return {sum.finding};
        const auto [known, is_new] = numbers_.emplace(std::pair(either_way, measure), p_values_.size());
        if (is_new) p_values_.push_back(*p_value);
        return {sum.finding, p_value, known->second};
    }

    Claims mean_differences(std::span<const BalancePair> pairs) {
        Claims claims;
        for (const Measure measure : kMeasures) claims[measure] = mean_difference(pairs, measure);
        return claims;
    }

    Claims differences(const Balance& entry, const Balance& base) {
        return mean_differences(std::array{BalancePair(&entry, &base)});
    }

    /// Call it after the last claim is made, and before any is corrected. Returns how many there are.
    std::size_t close() {
        p_values_ = holm_adjusted(p_values_);
        return p_values_.size();
    }

    void correct(Claim& claim) const {
        if (claim.p_value) claim.p_value = p_values_[claim.number];
    }
    void correct(Claims& claims) const {
        for (Claim& claim : claims) correct(claim);
    }
    template <class Some>
    void correct(std::optional<Some>& some) const {
        if (some) correct(*some);
    }

private:
    std::map<std::pair<std::set<BalancePair>, Measure>, std::size_t> numbers_;
    std::vector<double> p_values_;
};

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

ContenderClaims claims_about(const Contender& contender, const Contender* base, const Contender* reference,
                             ClaimFamily& all_claims) {
    ContenderClaims claims;
    for (std::size_t budget = 0; budget < contender.budgets.size(); ++budget) {
        const Balance& balance = contender.budgets[budget];
        BudgetClaims& here = claims.budgets.emplace_back();
        if (base != nullptr) here.from_base = all_claims.differences(balance, base->budgets[budget]);
        if (reference != nullptr && reference != &contender)
            here.draws_beyond_reference = all_claims.mean_difference(
                std::array{BalancePair(&balance, &reference->budgets[budget])}, Measure::DrawRate);
    }
    if (contender.budgets.size() > 1)
        claims.trend = all_claims.differences(contender.budgets.back(), contender.budgets.front());
    return claims;
}

/// The effect of giving option number `axis` this `value` instead of the base's.
OptionEffect effect_of(std::span<const Contender> family, const Standing& base, std::size_t axis,
                       const std::string& value, ClaimFamily& all_claims) {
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
    if (effect.pairs == 0) return effect;
    for (const std::vector<BalancePair>& at_budget : pairs)
        effect.budgets.push_back(all_claims.mean_differences(at_budget));
    return effect;
}

void add_effects(std::span<const Contender> family, const Standing& base, ClaimFamily& all_claims,
                 std::vector<OptionEffect>& effects) {
    for (std::size_t axis = 0; axis < base.options.size(); ++axis) {
        std::set<std::string> seen{base.options[axis].value};
        for (const Contender& contender : family) {
            const std::string& value = contender.standing.options[axis].value;
            if (!seen.insert(value).second) continue;
            if (OptionEffect effect = effect_of(family, base, axis, value, all_claims); effect.pairs > 0)
                effects.push_back(std::move(effect));
        }
    }
}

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
    ClaimFamily all_claims;
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        if (!contenders[i].standing.listed) continue;
        const std::size_t own_base = bases.at(contenders[i].standing.family);
        const std::size_t base = own_base == i ? bases.begin()->second : own_base;
        claims[i] =
            claims_about(contenders[i], base == i ? nullptr : &contenders[base], reference(), all_claims);
        if (base != i) claims[i].base = base;
    }
    for (const auto& [family, base] : bases) {
        const auto family_of = [](const Contender& one) { return one.standing.family; };
        const std::span members(std::ranges::lower_bound(contenders, family, {}, family_of),
                                std::ranges::upper_bound(contenders, family, {}, family_of));
        add_effects(members, contenders[base].standing, all_claims, effects);
    }

    claim_count = all_claims.close();
    for (ContenderClaims& about : claims) {
        for (BudgetClaims& budget : about.budgets) {
            all_claims.correct(budget.from_base);
            all_claims.correct(budget.draws_beyond_reference);
        }
        all_claims.correct(about.trend);
    }
    for (OptionEffect& effect : effects) {
        for (Claims& budget : effect.budgets) all_claims.correct(budget);
    }
}

const Contender* Comparison::reference() const {
    const auto found =
        std::ranges::find_if(contenders, [](const Contender& one) { return one.standing.is_reference; });
    return found == contenders.end() ? nullptr : &*found;
}

}  // namespace fairylab
