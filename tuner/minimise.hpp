#pragma once

#include <functional>

#include "tuner/loss.hpp"

namespace fairylab {

/// L-BFGS, preconditioned by the Cholesky factor of `curvature` (its lower triangle). With a fair
/// estimate of the curvature it needs tens of evaluations, where plain gradient methods need thousands.
/// It stops when the next step promises less than `tolerance` of the value.
Eigen::VectorXd minimise(const std::function<Slope(const Eigen::VectorXd&)>& function, Eigen::VectorXd start,
                         Eigen::MatrixXd curvature, double tolerance = 1e-6);

}  // namespace fairylab
