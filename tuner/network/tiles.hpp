#pragma once

#include <Eigen/Core>

#include "engine/network/inputs.hpp"

/// The trainer's inner loops. They take the units a tile at a time, which fits in the registers.
namespace fairylab {

/// Each column is a strip of the units of one view.
using Tile = Eigen::Array<float, 16, 4>;

/// Where each strip of one input's tile lies in a matrix.
using TileOffsets = std::array<std::uint32_t, Tile::ColsAtCompileTime>;

/// The sum of those inputs' tiles.
Tile sum_tiles(const float* matrix, const TileOffsets* offsets, std::span<const Input> inputs);

/// Adds `tile` to each of them.
void add_to_tiles(const Tile& tile, float* matrix, const TileOffsets* offsets, std::span<const Input> inputs);

}  // namespace fairylab
