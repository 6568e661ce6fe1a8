#include "stats/random_effects.hpp"

#include <algorithm>
#include <utility>

#include <Eigen/Cholesky>
#include <boost/math/distributions/chi_squared.hpp>

#include "support/random.hpp"

namespace fairylab {
namespace {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A coefficient with this variance is not determined at all.
constexpr double kUndetermined = 100;

constexpr double kMostLeverage = 0.9;

double covariance(const Effect& a, const Effect& b) {
    double sum = 0;
    for (const auto& [cluster, pull] : a.pulls) {
        if (const auto other = b.pulls.find(cluster); other != b.pulls.end())
            sum += pull.seen * other->second.seen;
    }
    return sum;
}

/// The cells as a weighted linear model on the logit scale, around the present coefficients.
class WorkingModel {
public:
    WorkingModel(const std::vector<Cell>& cells, Eigen::Index size)
        : design(std::ssize(cells), size),
          coefficients(VectorXd::Zero(size)),
          counts_(design.rows()),
          means_(design.rows()) {
        for (Eigen::Index row = 0; row < design.rows(); ++row) {
            const Cell& cell = cells[row];
            design.row(row) = Eigen::Map<const VectorXd>(cell.predictors.data(), size);
            counts_[row] = cell.count;
            means_[row] = cell.mean();
            squares_within_ += cell.squares - cell.total * cell.mean();
        }
        linearise();
    }

    /// The coefficients' covariance, if the cells' departures have the variance `between`.
    [[nodiscard]] MatrixXd covariance(double between) const {
        // Far too small to move an estimate; it keeps the equations solvable when one is undetermined.
        constexpr double kSolvable = 1e-6;
        MatrixXd information = design.transpose() * weights(between).matrix().asDiagonal() * design;
        information.diagonal().array() += kSolvable;
        return information.llt().solve(MatrixXd::Identity(design.cols(), design.cols()));
    }

    [[nodiscard]] ArrayXd weights(double between) const { return (noise_ + between).inverse(); }

    /// Returns how far the furthest logit moved.
    double improve(double between) {
        const VectorXd step = step_at(between);
        const double reach = (design * step).cwiseAbs().maxCoeff();
        coefficients += step / std::max(reach, 1.0);
        linearise();
        return reach;
    }

    /// Paule and Mandel's method: the variance between cells at which the weighted squares come to `target`.
    [[nodiscard]] double variance_for(double target) const {
        double between = 0;
        // Newton's method on the reciprocal of the squares, which is nearly a line.
        for (int iteration = 0; iteration < 30; ++iteration) {
            const ArrayXd left = residuals - (design * step_at(between)).array();
            const ArrayXd weighted = weights(between) * left;
            const double excess = (weighted * left).sum() - target;
            if (excess < 1e-3) break;
            between += excess * (1 + excess / target) / weighted.square().sum();
        }
        return between;
    }

    MatrixXd design;
    VectorXd coefficients;
    ArrayXd residuals;

private:
    [[nodiscard]] VectorXd step_at(double between) const {
        return covariance(between) * (design.transpose() * (weights(between) * residuals).matrix());
    }

    void linearise() {
        constexpr double kSurest = 25;
        const ArrayXd chances =
            (1 + (-(design * coefficients).array().min(kSurest).max(-kSurest)).exp()).inverse();
        const ArrayXd slopes = chances * (1 - chances);
        // The outcomes' variance as a share of a coin's. A few imagined outcomes keep it above zero.
        const double dispersion = (squares_within_ + 0.25) / (((counts_ - 1) * slopes).sum() + 0.5);
        residuals = (means_ - chances) / slopes;
        noise_ = dispersion / (counts_ * slopes);
    }

    ArrayXd counts_;
    ArrayXd means_;
    ArrayXd noise_;
    double squares_within_ = 0;
};

}  // namespace

void Effect::add(const Effect& other, double factor) {
    value += factor * other.value;
    for (const auto& [cluster, pull] : other.pulls) {
        Pull& sum = pulls[cluster];
        sum.seen += factor * pull.seen;
        sum.typical += factor * pull.typical;
    }
}

double Effect::degrees_of_freedom() const {
    double squares = 0;
    double fourth_powers = 0;
    for (const auto& [cluster, pull] : pulls) {
        const double square = pull.typical * pull.typical;
        squares += square;
        fourth_powers += square * square;
    }
    return fourth_powers > 0 ? squares * squares / fourth_powers : 1;
}

Estimate Effect::estimate() const {
    const double margin = student_975(degrees_of_freedom()) * std::sqrt(covariance(*this, *this));
    return {value, value - margin, value + margin};
}

Effect linear_ratio(const Effect& top, const Effect& bottom) {
    const double ratio = top.value / bottom.value;
    Effect linear;
    linear.add(top, 1 / bottom.value);
    linear.add(bottom, -(ratio / bottom.value));
    linear.value = ratio;
    return linear;
}

std::optional<Estimate> ratio_of(const Effect& top, const Effect& bottom) {
    if (bottom.value <= 0) return std::nullopt;

    // Against itself, a coefficient need only be clear of zero.
    const double freedom =
        (top.value == bottom.value ? bottom : linear_ratio(top, bottom)).degrees_of_freedom();
    return fieller_ratio(top.value, bottom.value,
                         {covariance(top, top), covariance(top, bottom), covariance(bottom, bottom)},
                         student_975(freedom));
}

RandomEffectsFit::RandomEffectsFit(const std::vector<Cell>& cells, std::size_t predictors)
    : evidence_(predictors, Evidence::Enough), effects_(predictors) {
    const double freedom =
        static_cast<double>(cells.size()) - static_cast<double>(mark_rare_predictors(cells));
    if (freedom < 2) {
        std::ranges::fill(evidence_, Evidence::TooRare);
        return;
    }
    WorkingModel model(cells, static_cast<Eigen::Index>(predictors));
    const VectorXd variances_at_zero = model.covariance(0).diagonal();
    double between = 0;
    for (int iteration = 0; iteration < 50; ++iteration) {
        const double moved = model.improve(between);
        const double before = std::exchange(between, model.variance_for(freedom));
        if (moved + std::abs(between - before) < 1e-4) break;
    }
    const auto spread_at = [&](double share) {
        return std::sqrt(model.variance_for(quantile(boost::math::chi_squared(freedom), share)));
    };
    spread_ = {std::sqrt(between), spread_at(0.975), spread_at(0.025)};

    const MatrixXd errors = model.covariance(between);
    const ArrayXd weights = model.weights(between);
    for (Eigen::Index row = 0; row < model.design.rows(); ++row) {
        const VectorXd influence = errors * model.design.row(row).transpose() * weights[row];
        const double leverage = model.design.row(row).dot(influence);
        chance_shares_[cells[row].cluster] = 1 - between * weights[row];
        const double typical = 1 / std::sqrt(weights[row]);
        // The residual of a cell that the fit must pass through says nothing of its error.
        const double seen =
            leverage < kMostLeverage ? model.residuals[row] / std::sqrt(1 - leverage) : typical;
        for (Eigen::Index i = 0; i < influence.size(); ++i)
            effects_[i].pulls[cells[row].cluster] = {influence[i] * seen, influence[i] * typical};
    }
    for (Eigen::Index i = 0; i < errors.rows(); ++i) {
        effects_[i].value = model.coefficients[i];
        if (evidence_[i] != Evidence::Enough) continue;
        if (errors(i, i) > kUndetermined) evidence_[i] = Evidence::Unbounded;
        if (variances_at_zero[i] > kUndetermined) evidence_[i] = Evidence::Entangled;
    }
}

Effect RandomEffectsFit::effect(std::size_t i, double share_of_departures, std::uint64_t sample) const {
    Effect narrower;
    narrower.add(effects_[i], std::sqrt(share_of_departures));
    narrower.value = effects_[i].value;
    for (const auto& [cluster, pull] : effects_[i].pulls) {
        const double chance =
            pull.typical * std::sqrt((1 - share_of_departures) * chance_shares_.at(cluster));
        if (chance != 0) narrower.pulls[hash_pair(cluster, sample)] = {chance, chance};
    }
    return narrower;
}

/// A rare predictor is not reported, but it is still fitted, since its cells inform the others too.
std::size_t RandomEffectsFit::mark_rare_predictors(const std::vector<Cell>& cells) {
    std::size_t present = 0;
    for (std::size_t i = 0; i < evidence_.size(); ++i) {
        std::size_t settings = 0;
        double outcomes = 0;
        for (const Cell& cell : cells) {
            if (cell.predictors[i] == 0) continue;
            ++settings;
            outcomes += cell.count;
        }
        present += settings > 0;
        if (settings < kFewestCells || outcomes < kFewestOutcomes) evidence_[i] = Evidence::TooRare;
    }
    return present;
}

}  // namespace fairylab
