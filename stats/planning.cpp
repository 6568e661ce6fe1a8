#include "stats/planning.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

namespace fairylab {
namespace {

// Round figures for pairs of games. Other values would only make a plan a little less efficient.
constexpr double kDispersion = 0.4;
constexpr double kVarianceBetween = 0.2 * 0.2;

Eigen::VectorXd vector_of(const Numbers& numbers) {
    return Eigen::Map<const Eigen::VectorXd>(numbers.data(), std::ssize(numbers));
}

Eigen::MatrixXd matrix_of(std::span<const Numbers> rows) {
    Eigen::MatrixXd matrix(rows.size(), rows.front().size());
    for (Eigen::Index row = 0; row < matrix.rows(); ++row) matrix.row(row) = vector_of(rows[row]);
    return matrix;
}

Eigen::MatrixXd inverse_of(const Eigen::MatrixXd& matrix) {
    return matrix.llt().solve(Eigen::MatrixXd::Identity(matrix.rows(), matrix.cols()));
}

}  // namespace

Numbers posterior_mode(std::span<const Cell> cells, const Numbers& mean,
                       std::span<const Numbers> covariance) {
    const Eigen::MatrixXd precision = inverse_of(matrix_of(covariance));
    Eigen::VectorXd mode = vector_of(mean);
    for (int iteration = 0; iteration < 30; ++iteration) {
        Eigen::MatrixXd information = precision;
        Eigen::VectorXd score = precision * (vector_of(mean) - mode);
        for (const Cell& cell : cells) {
            const Eigen::VectorXd x = vector_of(cell.predictors);
            const double chance = logistic(x.dot(mode));
            const double effective_count = cell.count / (kDispersion + kVarianceBetween * cell.count / 4);
            score += effective_count * (cell.mean() - chance) * x;
            // Steps that assume the logistic curve's steepest slope never overshoot.
            for (Eigen::Index i = 0; i < x.size(); ++i) {
                if (x[i] != 0) information.col(i) += effective_count / 4 * x[i] * x;
            }
        }
        const Eigen::VectorXd step = information.llt().solve(score);
        mode += step;
        if (step.dot(score) < 1e-2) break;
    }
    return {mode.begin(), mode.end()};
}

Numbers best_shares(std::span<const Numbers> candidates, const Numbers& guess,
                    std::span<const Numbers> contrasts, double outcomes) {
    constexpr int kIterations = 12;
    constexpr double kLeast = 1e-6;
    const Eigen::MatrixXd design = matrix_of(candidates);
    const Eigen::MatrixXd judged = matrix_of(contrasts);
    const Eigen::MatrixXd wanted = judged.transpose() * judged;
    const Eigen::ArrayXd noise =
        kDispersion * (2 + 2 * (design * vector_of(guess)).array().abs().min(20).cosh());
    Eigen::ArrayXd counts =
        Eigen::ArrayXd::Constant(design.rows(), outcomes / static_cast<double>(design.rows()));
    // Each candidate's count grows with how much one more outcome of it would lower the sum.
    for (int iteration = 0; iteration < kIterations; ++iteration) {
        const Eigen::ArrayXd variance_times_count = noise + kVarianceBetween * counts;
        Eigen::MatrixXd information =
            design.transpose() * (counts / variance_times_count).matrix().asDiagonal() * design;
        information.diagonal().array() += kLeast;
        const Eigen::MatrixXd errors = inverse_of(information);
        const Eigen::ArrayXd use = (design * (errors * wanted * errors)).cwiseProduct(design).rowwise().sum();
        counts *= (use.max(0) * noise).sqrt() / variance_times_count + kLeast * kLeast;
        counts *= outcomes / counts.sum();
    }
    counts /= outcomes;
    return {counts.begin(), counts.end()};
}

}  // namespace fairylab
