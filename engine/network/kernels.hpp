#pragma once

#include "engine/network/network.hpp"

namespace fairylab {

/// The instructions that a network's sums are done with. All give the same results.
enum class VectorCode : std::uint8_t { Portable, Avx2, Avx512 };

/// Those that this processor has, the best last.
std::vector<VectorCode> vector_codes_here();

/// A network's inner loops, for one width and one kind of vector.
struct Kernels {
    using Inputs = std::span<const Input>;

    Kernels(const Network& network, VectorCode code);

    /// Sets `after` to `before`, with the rows of `gained` added and those of `lost` taken away.
    void (*update)(const Network& network, const std::int16_t* before, std::int16_t* after, Inputs gained,
                   Inputs lost);

    /// Adds the rows of `passing` to the sums, and weighs the units that result by the row `head`.
    std::int32_t (*output)(const Network& network, const std::int16_t* sums, Inputs passing, Input head);
};

}  // namespace fairylab
