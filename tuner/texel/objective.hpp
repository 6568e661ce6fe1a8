#pragma once

#include <Eigen/SparseCore>

#include "tuner/texel/loss.hpp"

namespace fairylab {

/// What the tuner minimises: the losses, and a penalty for leaving the prior.
class Objective {
public:
    /// The first loss must have most of the positions.
    Objective(std::vector<Loss> losses, const Weights& prior, double shrinkage);

    [[nodiscard]] Slope at(const Eigen::VectorXd& weights) const;

    /// Only its lower triangle is set.
    [[nodiscard]] Eigen::MatrixXd curvature(const Eigen::VectorXd& weights) const;

private:
    std::vector<Loss> losses_;
    Eigen::VectorXd prior_;
    Eigen::SparseMatrix<double> penalty_;
};

}  // namespace fairylab
