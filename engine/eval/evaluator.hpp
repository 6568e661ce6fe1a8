#pragma once

#include <vector>

#include "engine/eval/attack_map.hpp"
#include "engine/eval/cells.hpp"
#include "engine/eval/pawn_features.hpp"
#include "engine/eval/weights.hpp"
#include "support/large_array.hpp"

namespace fairylab {

/// Both halves of a Weight in one integer, so that one addition serves both.
using PackedScore = std::int64_t;

/// The static evaluation, for one searcher.
template <class Board>
class Evaluator {
    using Bits = typename Board::Bits;

public:
    Evaluator(const Tables<Bits>& tables, const Weights& weights);

    [[nodiscard]] const Layout& layout() const { return weights_.layout(); }

    /// Returns centipawns from the side to move's point of view.
    int evaluate(const Board& position);

    /// Who attacked what in the position that was evaluated last.
    [[nodiscard]] const AttackMap<Bits>& attacks() const { return attacks_; }

    void prefetch(const Board& position) const {
        prefetch_memory(&cache_[position.pawn_key() % kCachedPawns]);
    }

private:
    struct alignas(64) CachedPawns {
        std::uint64_t key = 0;
        PackedScore score = 0;
        PawnStructure<Bits> structure;
    };
    static constexpr std::size_t kCachedPawns = 8192;

    const CachedPawns& pawns_of(const Board& position);
    void fill(CachedPawns& entry, const Board& position);

    Weights weights_;
    std::vector<PackedScore> packed_;
    Cells<PackedScore> cells_;
    Geometry<Bits> geometry_;
    AttackMap<Bits> attacks_;
    std::vector<CachedPawns> cache_{kCachedPawns};
};

}  // namespace fairylab
