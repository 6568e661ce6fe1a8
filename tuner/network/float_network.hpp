#pragma once

#include <Eigen/Core>

#include "engine/network/network.hpp"
#include "support/large_array.hpp"
#include "tuner/network/samples.hpp"
#include "tuner/network/tiles.hpp"

namespace fairylab {

/// A network in floating point. Its weights have a column for each input, and a row for each unit of a view.
struct FloatNetwork {
    /// It has at least that width. The units that `start` lacks are new, and count for nothing yet.
    FloatNetwork(NetworkInputs of_inputs, int width, const Network* start, std::uint64_t seed);
    FloatNetwork(const FloatNetwork&) = delete;

    /// The sum of the squared errors of the expected score. Its gradient is added to `gradient`, unless that
    /// is null.
    double loss(std::span<const SampleRun> runs, float* gradient) const;

    /// In integers. Weights that could overflow a sum are cut down.
    [[nodiscard]] NetworkPtr rounded() const;

    NetworkInputs inputs;
    LargeArray<float> storage;  ///< it starts on a line of the cache, as a matrix of Eigen's need not
    Eigen::Map<Eigen::MatrixXf> weights;

private:
    using Units = std::array<Tile, Network::kMostWidth / Network::kLeastWidth>;

    /// `common` is the sum of the run's common inputs. Their gradient is added to `common_slopes`.
    float loss_of(NetworkSample sample, const Units& common, float* gradient, Units& common_slopes) const;

    /// For each tile and input, where its strips lie among the weights.
    std::vector<std::vector<TileOffsets>> tiles_;
};

}  // namespace fairylab
