#include "tuner/texel/loss.hpp"

#include <algorithm>
#include <cmath>

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>

namespace fairylab {
namespace {

Eigen::Index place_of(std::uint16_t weight) {
    return Eigen::Index{2} * weight;
}

Eigen::Vector2d taper(const Dataset::Label& label) {
    return {label.phase, 1 - label.phase};
}

/// How fast the expected score grows with the evaluation.
double steepness(double predicted) {
    return predicted * (1 - predicted) / kCentipawnsPerLogit;
}

}  // namespace

Eigen::VectorXd to_vector(const Weights& weights) {
    Eigen::VectorXd vector(2 * weights.values().size());
    Eigen::Index place = 0;
    for (const Weight weight : weights.values()) {
        vector[place++] = weight.opening;
        vector[place++] = weight.ending;
    }
    return vector;
}

Weights to_weights(const VariantPtr& variant, const Eigen::VectorXd& vector) {
    const auto rounded = [&](Eigen::Index place) {
        return static_cast<int>(
            std::lround(std::clamp<double>(vector[place], -Weight::kLimit, Weight::kLimit)));
    };
    Weights weights(variant);
    for (Eigen::Index place = 0; place < vector.size(); place += 2) {
        weights[static_cast<WeightId>(place / 2)] = {rounded(place), rounded(place + 1)};
    }
    return weights;
}

double Loss::predicted(std::size_t row, const Eigen::VectorXd& weights) const {
    Eigen::Vector2d sum = Eigen::Vector2d::Zero();
    Eigen::Index place = 0;
    for (const Dataset::Entry entry : data_.entries(row))
        sum += double(entry.count) * weights.segment<2>(place += place_of(entry.advance));
    return expected_score(sum.dot(taper(data_.label(row))) + data_.label(row).offset);
}

double Loss::target(std::size_t row) const {
    return (1 - search_share_) * data_.label(row).result + search_share_ * data_.label(row).searched;
}

double Loss::of_row(std::size_t row, const Eigen::VectorXd& weights) const {
    return std::pow(predicted(row, weights) - target(row), 2);
}

Slope Loss::at(const Eigen::VectorXd& weights) const {
    constexpr std::size_t kRowsPerTask = 4096;
    const auto add_rows = [&](const tbb::blocked_range<std::size_t>& rows, Slope slope) {
        for (std::size_t row = rows.begin(); row < rows.end(); ++row) {
            const double prediction = predicted(row, weights);
            const double error = prediction - target(row);
            const Eigen::Vector2d pull = 2 * error * steepness(prediction) * taper(data_.label(row));
            slope.value += error * error;
            Eigen::Index place = 0;
            for (const Dataset::Entry entry : data_.entries(row))
                slope.gradient.segment<2>(place += place_of(entry.advance)) += double(entry.count) * pull;
        }
        return slope;
    };
    const auto join = [](const Slope& a, const Slope& b) {
        return Slope{a.value + b.value, a.gradient + b.gradient};
    };
    return tbb::parallel_deterministic_reduce(tbb::blocked_range<std::size_t>(0, data_.size(), kRowsPerTask),
                                              Slope{0, Eigen::VectorXd::Zero(weights.size())}, add_rows,
                                              join);
}

Eigen::MatrixXd Loss::curvature(const Eigen::VectorXd& weights) const {
    constexpr std::size_t kMostRows = 60'000;
    constexpr int kStripes = 8;
    const std::size_t stride = 1 + data_.size() / kMostRows;
    std::vector<Eigen::Matrix2d> blocks;
    for (std::size_t row = 0; row < data_.size(); row += stride) {
        const Eigen::Vector2d slope = steepness(predicted(row, weights)) * taper(data_.label(row));
        blocks.emplace_back(2 * static_cast<double>(stride) * slope * slope.transpose());
    }

    Eigen::MatrixXd matrix(weights.size(), weights.size());
    // Memory that is never written is never taken up, and most of the upper triangle is not needed.
    for (Eigen::Index column = 0; column < matrix.cols(); ++column)
        matrix.col(column).tail(matrix.rows() - std::max<Eigen::Index>(column - 1, 0)).setZero();
    // Each task owns every eighth weight's columns, so none shares a sum with another.
    tbb::parallel_for(0, kStripes, [&](int stripe) {
        for (std::size_t sample = 0; sample < blocks.size(); ++sample) {
            const std::vector<Feature> features = data_.features(sample * stride);
            for (std::size_t i = 0; i < features.size(); ++i) {
                if (features[i].weight % kStripes != stripe) continue;
                const Eigen::Matrix2d scaled = double(features[i].count) * blocks[sample];
                for (const Feature other : std::span(features).subspan(i)) {
                    matrix.block<2, 2>(place_of(other.weight), place_of(features[i].weight)) +=
                        double(other.count) * scaled;
                }
            }
        }
    });
    return matrix;
}

}  // namespace fairylab
