#pragma once

#include <map>

#include "stats/cell.hpp"
#include "stats/estimate.hpp"

namespace fairylab {

/// A coefficient, with what each cluster added to its error. That lets it be summed with coefficients of
/// other fits, allowing for the clusters that they share.
struct Effect {
    struct Pull {
        double seen = 0;     ///< the cluster's observed contribution to the error
        double typical = 0;  ///< its contribution if it were one standard deviation off
    };

    double value = 0;
    std::map<std::uint64_t, Pull> pulls;

    void add(const Effect& other, double factor = 1);

    /// Uses Satterthwaite's formula, as an error that rests on a few clusters is itself uncertain.
    [[nodiscard]] double degrees_of_freedom() const;

    [[nodiscard]] Estimate estimate() const;
};

/// The ratio to first order, so that it can be compared with another from the same clusters.
Effect linear_ratio(const Effect& top, const Effect& bottom);

/// The ratio, with Fieller's interval. Empty unless the denominator is clearly positive.
std::optional<Estimate> ratio_of(const Effect& top, const Effect& bottom);

/// A logistic regression with no intercept, in which each cell departs from the line by a random amount of
/// its own. The spread of those amounts weights the cells. The errors come from the cells' residuals,
/// corrected for leverage, so they hold even where some cells depart further than others.
class RandomEffectsFit {
public:
    static constexpr std::size_t kFewestCells = 4;
    static constexpr double kFewestOutcomes = 20;

    RandomEffectsFit(const std::vector<Cell>& cells, std::size_t predictors);

    [[nodiscard]] Evidence evidence(std::size_t i) const { return evidence_[i]; }

    /// This needs Evidence::Enough.
    [[nodiscard]] const Effect& effect(std::size_t i) const { return effects_[i]; }

    /// The same, if only this share of the departures' variance counts as error. The rest is that of cells
    /// which any repetition would have too. Fits with another `sample` have outcomes of their own.
    [[nodiscard]] Effect effect(std::size_t i, double share_of_departures, std::uint64_t sample) const;

    /// The standard deviation of the cells' departures, in logits. Empty if there are too few to tell.
    [[nodiscard]] const std::optional<Estimate>& spread() const { return spread_; }

private:
    /// Returns how many predictors any cell has.
    std::size_t mark_rare_predictors(const std::vector<Cell>& cells);

    std::vector<Evidence> evidence_;
    std::vector<Effect> effects_;
    std::optional<Estimate> spread_;
    std::map<std::uint64_t, double> chance_shares_;  ///< of each cluster's variance
};

}  // namespace fairylab
