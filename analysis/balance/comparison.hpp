#pragma once

#include "analysis/balance/balance.hpp"

namespace fairylab {

/// The value that a sweep gave an option.
struct SweptOption {
    std::string option;
    std::string value;

    bool operator==(const SweptOption&) const = default;
};

/// A variant's place among those that are compared.
struct Standing {
    std::string name;
    std::size_t family = 0;  ///< equal for the variants of one sweep, which are listed together
    std::string parent{};    ///< the name of the variant that was swept
    std::vector<SweptOption> options{};
    bool keeps_parent_rules = false;
    bool listed = true;         ///< false for one that is only there as the reference
    bool is_reference = false;  ///< the familiar game that the others are put beside
};

struct Contender {
    Standing standing;
    std::vector<Balance> budgets;  ///< in rising order; every contender has the same number
};

/// A finding that may be called clear of chance.
struct Claim {
    static constexpr double kLevel = 0.05;

    Finding finding;
    std::optional<double> p_value{};  ///< adjusted for every other claim of the comparison
    std::size_t number = 0;           ///< equal wherever one claim is made again, either way round

    [[nodiscard]] bool is_clear() const { return p_value && *p_value <= kLevel; }

    /// Returns the sign of the difference if it is clear, and otherwise 0.
    [[nodiscard]] int direction() const {
        return !is_clear() ? 0 : finding.estimate.value().value > 0 ? 1 : -1;
    }
};

using Claims = ByMeasure<Claim>;

/// Whether a difference is the same at every budget.
enum class Ordering : std::uint8_t {
    NoDifference,
    Holds,    ///< it is clear at each, and the same way round
    Unsure,   ///< it is clear only at some
    Reverses  ///< it is clear both ways
};

/// What is said of one contender at one budget.
struct BudgetClaims {
    std::optional<Claims> from_base{};
    std::optional<Claim> draws_beyond_reference{};
};

struct ContenderClaims {
    std::optional<std::size_t> base{};
    std::vector<BudgetClaims> budgets{};
    std::optional<Claims> trend{};  ///< the measures at the highest budget less those at the lowest

    [[nodiscard]] Ordering ordering(Measure measure) const;
};

/// What one value of an option does, on average over the sweep's other options.
struct OptionEffect {
    std::string parent;
    SweptOption option;
    std::string base_value;
    std::size_t pairs = 0;  ///< how many pairs of variants differ only in this option
    std::vector<Claims> budgets{};
};

/// Each variant of a sweep is compared with the sweep's base: the one with its parent's rules, or else the
/// first. The bases of later sweeps, and variants that were not swept, are compared with the first base.
struct Comparison {
    explicit Comparison(std::vector<Contender> all);

    /// The reference game, or null if there is none.
    [[nodiscard]] const Contender* reference() const;

    std::vector<Contender> contenders;
    std::vector<ContenderClaims> claims;  ///< one for each contender
    std::vector<OptionEffect> effects;
    std::size_t claim_count = 0;
};

}  // namespace fairylab
