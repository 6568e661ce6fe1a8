#pragma once

#include <functional>

#include "tuner/texel/loss.hpp"

namespace fairylab {

/// L-BFGS, preconditioned by the Cholesky factor of `curvature` (its lower triangle). With a fair
/// estimate of the curvature it needs tens of evaluations, where plain gradient methods need thousands.
Eigen::VectorXd minimise(const std::function<Slope(const Eigen::VectorXd&)>& function, Eigen::VectorXd start,
                         Eigen::MatrixXd curvature);

}  // namespace fairylab
