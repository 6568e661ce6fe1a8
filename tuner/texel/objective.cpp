#include "tuner/texel/objective.hpp"

#include "tuner/texel/penalty.hpp"

namespace fairylab {

Objective::Objective(std::vector<Loss> losses, const Weights& prior, double shrinkage)
    : losses_(std::move(losses)), prior_(to_vector(prior)), penalty_(penalty_matrix(prior.layout())) {
    penalty_ *= shrinkage;
}

Slope Objective::at(const Eigen::VectorXd& weights) const {
    const Eigen::VectorXd pull = penalty_ * (weights - prior_);
    Slope total{pull.dot(weights - prior_), 2 * pull};
    for (const Loss& loss : losses_) {
        const Slope slope = loss.at(weights);
        total.value += slope.value;
        total.gradient += slope.gradient;
    }
    return total;
}

Eigen::MatrixXd Objective::curvature(const Eigen::VectorXd& weights) const {
    Eigen::MatrixXd matrix = losses_.front().curvature(weights);
    for (Eigen::Index column = 0; column < penalty_.outerSize(); ++column) {
        for (Eigen::SparseMatrix<double>::InnerIterator entry(penalty_, column); entry; ++entry) {
            if (entry.row() >= column) matrix(entry.row(), column) += 2 * entry.value();
        }
    }
    return matrix;
}

}  // namespace fairylab
