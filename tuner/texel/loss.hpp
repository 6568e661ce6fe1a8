#pragma once

#include <Eigen/Core>

#include "tuner/texel/dataset.hpp"

namespace fairylab {

/// The weights as one vector: the opening and ending values of the first, then of the second, and so on.
Eigen::VectorXd to_vector(const Weights& weights);
Weights to_weights(const VariantPtr& variant, const Eigen::VectorXd& vector);

struct Slope {
    double value = 0;
    Eigen::VectorXd gradient;
};

/// The sum over positions of (expected score - target)^2. Sums run in a fixed order, so nothing
/// depends on the number of threads.
class Loss {
public:
    /// The target is the result, with `search_share` of the search's opinion blended in.
    Loss(const Dataset& data, double search_share) : data_(data), search_share_(search_share) {}

    [[nodiscard]] double of_row(std::size_t row, const Eigen::VectorXd& weights) const;
    [[nodiscard]] Slope at(const Eigen::VectorXd& weights) const;

    /// The Gauss-Newton matrix, from an even sample of the positions. Only its lower triangle is set.
    [[nodiscard]] Eigen::MatrixXd curvature(const Eigen::VectorXd& weights) const;

private:
    [[nodiscard]] double predicted(std::size_t row, const Eigen::VectorXd& weights) const;
    [[nodiscard]] double target(std::size_t row) const;

    const Dataset& data_;
    double search_share_;
};

}  // namespace fairylab
