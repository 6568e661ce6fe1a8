#include "tuner/network/tiles.hpp"

namespace fairylab {
namespace {

/// Eigen fixes its vectors when it is compiled, so these loops have their own. Each lane is added by itself,
/// and so all widths give the same sums.
template <int Bytes>
struct TileLoops {
    using Vector [[gnu::vector_size(Bytes), gnu::may_alias, gnu::aligned(16)]] = float;
    static constexpr int kAStrip = Tile::RowsAtCompileTime * sizeof(float) / Bytes;
    static constexpr int kVectors = sizeof(Tile) / Bytes;

    [[gnu::always_inline]] static Tile sum(const float* matrix, const TileOffsets* offsets,
                                           std::span<const Input> inputs) {
        Vector sums[kVectors] = {};
        for (const Input input : inputs) {
#pragma GCC unroll 16
            for (int i = 0; i < kVectors; ++i)
                sums[i] += reinterpret_cast<const Vector*>(matrix + offsets[input][i / kAStrip])[i % kAStrip];
        }
        Tile tile;
#pragma GCC unroll 16
        for (int i = 0; i < kVectors; ++i) reinterpret_cast<Vector*>(tile.data())[i] = sums[i];
        return tile;
    }

    [[gnu::always_inline]] static void add(const Tile& tile, float* matrix, const TileOffsets* offsets,
                                           std::span<const Input> inputs) {
        Vector parts[kVectors];
#pragma GCC unroll 16
        for (int i = 0; i < kVectors; ++i) parts[i] = reinterpret_cast<const Vector*>(tile.data())[i];
        for (const Input input : inputs) {
            const TileOffsets at = offsets[input];
#pragma GCC unroll 16
            for (int i = 0; i < kVectors; ++i)
                reinterpret_cast<Vector*>(matrix + at[i / kAStrip])[i % kAStrip] += parts[i];
        }
    }
};

#ifdef __x86_64__
[[gnu::target("avx512f")]] Tile sum_by_avx512(const float* matrix, const TileOffsets* offsets,
                                              std::span<const Input> inputs) {
    return TileLoops<64>::sum(matrix, offsets, inputs);
}
[[gnu::target("avx512f")]] void add_by_avx512(const Tile& tile, float* matrix, const TileOffsets* offsets,
                                              std::span<const Input> inputs) {
    TileLoops<64>::add(tile, matrix, offsets, inputs);
}
#endif

using UsualTileLoops = TileLoops<Eigen::internal::packet_traits<float>::size * sizeof(float)>;

}  // namespace

Tile sum_tiles(const float* matrix, const TileOffsets* offsets, std::span<const Input> inputs) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f")) return sum_by_avx512(matrix, offsets, inputs);
#endif
    return UsualTileLoops::sum(matrix, offsets, inputs);
}

void add_to_tiles(const Tile& tile, float* matrix, const TileOffsets* offsets,
                  std::span<const Input> inputs) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f")) return add_by_avx512(tile, matrix, offsets, inputs);
#endif
    UsualTileLoops::add(tile, matrix, offsets, inputs);
}

}  // namespace fairylab
