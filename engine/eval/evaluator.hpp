#pragma once

#include <vector>

#include "engine/eval/attack_map.hpp"
#include "engine/eval/foot_features.hpp"
#include "engine/eval/weights.hpp"
#include "support/large_array.hpp"

namespace fairylab {

/// Both halves of a Weight in one integer, so that one addition serves both.
using PackedScore = std::int64_t;

/// The static evaluation, for one searcher.
template <class Bits>
class Evaluator {
public:
    Evaluator(const Tables<Bits>& tables, const Weights& weights);

    [[nodiscard]] const Layout& layout() const { return weights_.layout(); }

    /// In centipawns for the side to move.
    int evaluate(const Position<Bits>& position);

    void prefetch(const Position<Bits>& position) const {
        prefetch_memory(&cache_[key_of_feet(position) % kCachedFeet]);
    }

private:
    struct alignas(64) CachedFeet {
        std::uint64_t key = 0;
        PackedScore score = 0;
        FootStructure<Bits> structure;
    };
    static constexpr std::size_t kCachedFeet = 8192;

    /// Of the feet and the kings.
    static std::uint64_t key_of_feet(const Position<Bits>& position) {
        const Tables<Bits>& tables = position.tables();
        std::uint64_t key = position.state().foot_key;
        for (const Color color : kColors)
            key ^= tables.piece_keys[make_piece(color, tables.king)][position.king(color)];
        return key;
    }

    const CachedFeet& feet_of(const Position<Bits>& position);

    Weights weights_;
    std::vector<PackedScore> packed_;
    Geometry<Bits> geometry_;
    AttackMap<Bits> attacks_;
    std::vector<CachedFeet> cache_{kCachedFeet};
};

}  // namespace fairylab
