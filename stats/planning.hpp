#pragma once

#include <span>

#include "stats/cell.hpp"

// These plan an experiment that RandomEffectsFit will report on. Their results are never reported.
namespace fairylab {

using Numbers = std::vector<double>;

/// The likeliest coefficients, given the cells and a Gaussian belief about them.
Numbers posterior_mode(std::span<const Cell> cells, const Numbers& mean, std::span<const Numbers> covariance);

/// The share of `outcomes` to spend on each candidate row of predictors, so that the variances of the
/// `contrasts` have the least sum if the coefficients are near `guess`.
Numbers best_shares(std::span<const Numbers> candidates, const Numbers& guess,
                    std::span<const Numbers> contrasts, double outcomes);

}  // namespace fairylab
