#include "stats/logistic.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>

#include "stats/cell.hpp"

namespace fairylab {
namespace {

using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;

/// A ridge far too small to move an estimate. It keeps the equations solvable when one is undetermined.
constexpr double kRidge = 1e-6;

/// The log-likelihood of some observations, and its derivatives.
struct Likelihood {
    double value = 0;
    Vector score;
    Matrix information;

    explicit Likelihood(Eigen::Index size)
        : score(Vector::Zero(size)), information(Matrix::Zero(size, size)) {}

    void add(const std::vector<Observation>& observations, const Vector& coefficients) {
        for (const Observation& observation : observations) {
            const Eigen::Map<const Vector> x(observation.predictors.data(), coefficients.size());
            const double logit = x.dot(coefficients);
            const double chance = logistic(logit);
            const double softplus = std::max(logit, 0.0) + std::log1p(std::exp(-std::abs(logit)));
            value += observation.count * (observation.outcome * logit - softplus);
            score += observation.count * (observation.outcome - chance) * x;
            for (Eigen::Index i = 0; i < x.size(); ++i) {
                if (x[i] != 0) information.col(i) += observation.count * chance * (1 - chance) * x[i] * x;
            }
        }
    }
};

Likelihood likelihood_at(const GroupedObservations& data, const Vector& coefficients) {
    Likelihood total(coefficients.size());
    for (const auto& [group, observations] : data) total.add(observations, coefficients);
    total.value -= kRidge / 2 * coefficients.squaredNorm();
    total.score -= kRidge * coefficients;
    total.information.diagonal().array() += kRidge;
    return total;
}

Vector maximise(const GroupedObservations& data, Eigen::Index size) {
    Vector coefficients = Vector::Zero(size);
    Likelihood here = likelihood_at(data, coefficients);
    for (int iteration = 0; iteration < 100; ++iteration) {
        Vector step = here.information.ldlt().solve(here.score);
        if (step.dot(here.score) < 1e-9) break;
        Likelihood there = likelihood_at(data, coefficients + step);
        for (int halving = 0; halving < 30 && there.value < here.value; ++halving) {
            step /= 2;
            there = likelihood_at(data, coefficients + step);
        }
        coefficients += step;
        here = std::move(there);
    }
    return coefficients;
}

Vector inverse_diagonal(const Matrix& matrix) {
    return matrix.ldlt().solve(Matrix::Identity(matrix.rows(), matrix.cols())).diagonal();
}

}  // namespace

GroupedObservations discount_sure_outcomes(GroupedObservations data, std::size_t predictors) {
    // The floor is above zero, so that a predictor which decides every outcome is still detected.
    constexpr double kLeastWeight = 0.02;
    const Vector coefficients = maximise(data, static_cast<Eigen::Index>(predictors));
    for (auto& [group, observations] : data) {
        for (Observation& observation : observations) {
            const Eigen::Map<const Vector> x(observation.predictors.data(), coefficients.size());
            const double chance = logistic(x.dot(coefficients));
            observation.count *= std::max(4 * chance * (1 - chance), kLeastWeight);
        }
    }
    return data;
}

LogisticFit::LogisticFit(GroupedObservations data, std::size_t predictors)
    : evidence_(predictors, Evidence::Enough), groups_with_(predictors) {
    drop_rare_predictors(data);
    const auto size = static_cast<Eigen::Index>(predictors);
    const Vector coefficients = maximise(data, size);
    const Matrix information = likelihood_at(data, coefficients).information;

    // One Newton step from the full fit gives the fit without a group.
    Matrix covariance = Matrix::Zero(size, size);
    Vector fourth_powers = Vector::Zero(size);
    for (const auto& [group, observations] : data) {
        Likelihood own(size);
        own.add(observations, coefficients);
        const Vector shift = (information - own.information).ldlt().solve(own.score);
        covariance += shift * shift.transpose();
        fourth_powers += shift.array().pow(4).matrix();
    }
    coefficients_.assign(coefficients.begin(), coefficients.end());
    covariance_.assign(covariance.data(), covariance.data() + covariance.size());

    constexpr double kHopelessVariance = 100;
    const Vector variance_at_zero = inverse_diagonal(likelihood_at(data, Vector::Zero(size)).information);
    const Vector variance_at_fit = inverse_diagonal(information);
    for (Eigen::Index i = 0; i < size; ++i) {
        // Satterthwaite: a variance that a few groups dominate is itself uncertain.
        const double effective_groups =
            3 * std::pow(covariance(i, i), 2) / std::max(fourth_powers[i], 1e-300);
        degrees_of_freedom_.push_back(
            std::max(std::min(effective_groups, static_cast<double>(data.size()) - 1), 1.0));
        if (evidence_[i] != Evidence::Enough) continue;
        if (variance_at_fit[i] > kHopelessVariance) evidence_[i] = Evidence::Unbounded;
        if (variance_at_zero[i] > kHopelessVariance) evidence_[i] = Evidence::Entangled;
    }
}

/// Leaves out the observations that involve a rare predictor, which can make another one rare.
void LogisticFit::drop_rare_predictors(GroupedObservations& data) {
    for (bool dropped = true; dropped;) {
        dropped = false;
        for (std::size_t i = 0; i < evidence_.size(); ++i) {
            if (evidence_[i] == Evidence::TooRare) continue;
            const auto involved = [i](const Observation& observation) {
                return observation.predictors[i] != 0;
            };
            groups_with_[i] = std::ranges::count_if(
                data, [&](const auto& group) { return std::ranges::any_of(group.second, involved); });
            if (groups_with_[i] >= kFewestGroups) continue;
            evidence_[i] = Evidence::TooRare;
            for (auto& [group, observations] : data) std::erase_if(observations, involved);
            dropped = true;
        }
    }
    std::erase_if(data, [](const auto& group) { return group.second.empty(); });
}

double LogisticFit::covariance(std::span<const std::size_t> first,
                               std::span<const std::size_t> second) const {
    double total = 0;
    for (const std::size_t i : first) {
        for (const std::size_t j : second) total += covariance(i, j);
    }
    return total;
}

double LogisticFit::least_freedom(std::span<const std::size_t> terms) const {
    return degrees_of_freedom_[std::ranges::min(terms, {},
                                                [&](std::size_t i) { return degrees_of_freedom_[i]; })];
}

Estimate LogisticFit::coefficient(std::size_t i) const {
    return sum({&i, 1});
}

Estimate LogisticFit::sum(std::span<const std::size_t> terms) const {
    double total = 0;
    for (const std::size_t i : terms) total += coefficients_[i];
    const double margin = student_975(least_freedom(terms)) * std::sqrt(covariance(terms, terms));
    return {total, total - margin, total + margin};
}

std::optional<Estimate> LogisticFit::ratio(std::size_t numerator, std::size_t denominator) const {
    return ratio_to_sum(numerator, {&denominator, 1});
}

std::optional<Estimate> LogisticFit::ratio_to_sum(std::size_t numerator,
                                                  std::span<const std::size_t> terms) const {
    const std::span<const std::size_t> top(&numerator, 1);
    return fieller_ratio(coefficients_[numerator], sum(terms).value,
                         {covariance(top, top), covariance(top, terms), covariance(terms, terms)},
                         student_975(std::min(least_freedom(top), least_freedom(terms))));
}

}  // namespace fairylab
