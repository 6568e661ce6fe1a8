#include "tuner/texel/minimise.hpp"

#include <vector>

#include <Eigen/Cholesky>

namespace fairylab {
namespace {

using Vector = Eigen::VectorXd;
using Factor = Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>>;

/// An L-BFGS correction pair: a step taken, and what it did to the gradient.
struct CorrectionPair {
    Vector step;
    Vector change;
    double product;
};

Vector descent(const Factor& factor, const std::vector<CorrectionPair>& history, Vector gradient) {
    std::vector<double> shares(history.size());
    for (std::size_t i = history.size(); i-- > 0;) {
        shares[i] = history[i].step.dot(gradient) / history[i].product;
        gradient -= shares[i] * history[i].change;
    }
    Vector direction = factor.solve(gradient);
    for (std::size_t i = 0; i < history.size(); ++i) {
        direction += (shares[i] - history[i].change.dot(direction) / history[i].product) * history[i].step;
    }
    return -direction;
}

}  // namespace

Vector minimise(const std::function<Slope(const Vector&)>& function, Vector start,
                Eigen::MatrixXd curvature) {
    constexpr int kMostSteps = 60;
    constexpr int kMostHalvings = 20;

    constexpr double kTolerance = 1e-6;
    constexpr double kSufficientDecrease = 1e-4;
    const Factor factor(curvature);
    std::vector<CorrectionPair> history;
    Slope here = function(start);
    for (int taken = 0; taken < kMostSteps; ++taken) {
        Vector step = descent(factor, history, here.gradient);
        if (-step.dot(here.gradient) <= kTolerance * here.value) break;
        Slope there = function(start + step);
        for (int halvings = 0; !(there.value <= here.value + kSufficientDecrease * step.dot(here.gradient));
             ++halvings) {
            if (halvings == kMostHalvings) return start;
            step /= 2;
            there = function(start + step);
        }
        const Vector change = there.gradient - here.gradient;
        if (const double product = step.dot(change); product > 0) history.push_back({step, change, product});
        start += step;
        here = std::move(there);
    }
    return start;
}

}  // namespace fairylab
