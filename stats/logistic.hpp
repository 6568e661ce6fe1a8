#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "stats/estimate.hpp"

namespace fairylab {

struct Observation {
    std::vector<double> predictors;
    double outcome = 0;  ///< from 0 to 1
    double count = 1;    ///< how many times this observation was made
};

/// Observations by group. Those in one group may be correlated in any way.
using GroupedObservations = std::map<std::uint64_t, std::vector<Observation>>;

/// Weights each observation by how uncertain a first fit leaves its outcome. A fit to the result is still
/// unbiased where the logistic curve is true, and is less bent by tails in which upsets are commoner.
GroupedObservations discount_sure_outcomes(GroupedObservations data, std::size_t predictors);

/// A logistic regression with no intercept. Its errors come from leaving out one group at a time, which
/// unlike the plain sandwich stays honest for a predictor that only a few groups have.
class LogisticFit {
public:
    static constexpr std::size_t kFewestGroups = 20;

    LogisticFit(GroupedObservations data, std::size_t predictors);

    [[nodiscard]] Evidence evidence(std::size_t i) const { return evidence_[i]; }
    [[nodiscard]] std::size_t groups_with(std::size_t i) const { return groups_with_[i]; }

    // These need Evidence::Enough.
    [[nodiscard]] Estimate coefficient(std::size_t i) const;

    /// The ratio, with Fieller's interval. Empty unless the denominator is clearly positive.
    [[nodiscard]] std::optional<Estimate> ratio(std::size_t numerator, std::size_t denominator) const;

    /// The same two, for a sum of coefficients.
    [[nodiscard]] Estimate sum(std::span<const std::size_t> terms) const;
    [[nodiscard]] std::optional<Estimate> ratio_to_sum(std::size_t numerator,
                                                       std::span<const std::size_t> terms) const;

private:
    void drop_rare_predictors(GroupedObservations& data);
    [[nodiscard]] double covariance(std::size_t i, std::size_t j) const {
        return covariance_[i * evidence_.size() + j];
    }
    [[nodiscard]] double covariance(std::span<const std::size_t> first,
                                    std::span<const std::size_t> second) const;
    [[nodiscard]] double least_freedom(std::span<const std::size_t> terms) const;

    std::vector<Evidence> evidence_;
    std::vector<std::size_t> groups_with_;
    std::vector<double> coefficients_;
    std::vector<double> covariance_;
    std::vector<double> degrees_of_freedom_;
};

}  // namespace fairylab
