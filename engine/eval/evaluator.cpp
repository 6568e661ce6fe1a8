#include "engine/eval/evaluator.hpp"

#include "engine/eval/all_features.hpp"

namespace fairylab {
namespace {

constexpr PackedScore kEndingUnit = PackedScore{1} << 32;

struct ScoreSink {
    const PackedScore* weights;
    const PieceCells<PackedScore>* pieces;
    PackedScore total = 0;

    [[nodiscard]] const PieceCells<PackedScore>& cells_of(PieceType type) const {
        return pieces[index(type)];
    }
    void add(Color color, PackedScore weight, int count = 1) { total += weight * count * sign(color); }
    void add(Color color, WeightId weight, int count = 1) { add(color, weights[index(weight)], count); }
};

int tapered(PackedScore score, int phase) {
    const auto opening = static_cast<std::int32_t>(score);
    const PackedScore ending = (score - opening) >> 32;
    return static_cast<int>((PackedScore{opening} * phase + ending * (kFullPhase - phase)) / kFullPhase);
}

}  // namespace

template <class Board>
Evaluator<Board>::Evaluator(const Tables<Bits>& tables, const Weights& weights)
    : weights_(weights), geometry_(tables) {
    for (const Weight weight : weights.values())
        packed_.push_back(weight.opening + weight.ending * kEndingUnit);
    pieces_ =
        piece_cells(tables.rules, layout(), PackedScore{0}, [&](WeightId id) { return packed_[index(id)]; });
}

template <class Board>
auto Evaluator<Board>::pawns_of(const Board& position) -> const CachedPawns& {
    const std::uint64_t key = position.pawn_key();
    CachedPawns& entry = cache_[key % kCachedPawns];
    if (entry.key != key) fill(entry, position);
    return entry;
}

template <class Board>
[[gnu::flatten, gnu::noinline]] void Evaluator<Board>::fill(CachedPawns& entry, const Board& position) {
    ScoreSink sink{packed_.data(), pieces_.data()};
    entry.structure = PawnFeatures(position, layout(), geometry_, sink).add_all();
    entry.score = sink.total;
    entry.key = position.pawn_key();
}

// Flattened, so that the running total stays in a register.
template <class Board>
[[gnu::flatten]] int Evaluator<Board>::evaluate(const Board& position) {
    const CachedPawns& pawns = pawns_of(position);
    ScoreSink sink{packed_.data(), pieces_.data(), pawns.score};
    add_uncached_features(position, layout(), geometry_, pawns.structure, attacks_, sink);
    return sign(position.side_to_move()) * tapered(sink.total, position.phase());
}

template class Evaluator<Position<Bitboard64>>;
template class Evaluator<Position<Bitboard128>>;

}  // namespace fairylab
