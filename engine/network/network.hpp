#pragma once

#include <memory>

#include "engine/network/inputs.hpp"

namespace fairylab {

/// What is added to the linear evaluation: one hidden layer of clipped and squared units, in integers.
class Network {
public:
    static constexpr int kOne = 255;       ///< a unit is clipped to between 0 and this
    static constexpr int kPerLogit = 128;  ///< the scale of the output weights
    static constexpr int kLargestOutputWeight = 127;
    static constexpr int kLeastWidth = 64;
    static constexpr int kMostWidth = 1024;

    /// `weights` has a row for each input, of a weight for each unit of one view. Refuses any that could
    /// overflow a sum.
    Network(NetworkInputs inputs, std::vector<std::int16_t> weights);

    /// Why such weights could overflow a sum in some position, or nothing.
    static std::optional<std::string> overflow_in(const NetworkInputs& inputs,
                                                  std::span<const std::int16_t> weights);

    [[nodiscard]] const NetworkInputs& inputs() const { return inputs_; }
    [[nodiscard]] const std::vector<std::int16_t>& weights() const { return weights_; }

    /// The units of all views together. It is a power of two.
    [[nodiscard]] int width() const { return width_; }

    /// The same as players of other engines count them, for one of the two sides.
    [[nodiscard]] int units_a_side() const { return width_ / 2; }

    /// For each input, its weights in all views, side by side.
    [[nodiscard]] const std::int16_t* rows() const { return rows_.front().lanes.data(); }

    /// A stretch of a row or of a sum, aligned for the widest vectors.
    struct alignas(64) Line {
        static constexpr int kLanes = 32;
        std::array<std::int16_t, kLanes> lanes;
    };

private:
    NetworkInputs inputs_;
    std::vector<std::int16_t> weights_;
    int width_;
    std::vector<Line> rows_;
};

using NetworkPtr = std::shared_ptr<const Network>;

/// One whose every input matters a little, for the bench and for tests.
NetworkPtr random_network(const Rules& rules, int width, std::uint64_t seed);

}  // namespace fairylab
