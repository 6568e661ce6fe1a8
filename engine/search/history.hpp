#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "engine/board/position.hpp"
#include "support/large_array.hpp"

namespace fairylab {

/// A history score with gravity: the nearer it is to its limit, the less a bonus of that sign moves it.
class HistoryEntry {
public:
    static constexpr int kLimit = 16'384;

    [[nodiscard]] int value() const { return value_; }
    void reward(int bonus) {
        value_ = static_cast<std::int16_t>(value_ + bonus - value_ * std::abs(bonus) / kLimit);
    }

private:
    std::int16_t value_ = 0;
};

/// The quiet, butterfly, capture, continuation and correction histories. They are sized by the variant,
/// as clearing them is part of the cost of every game.
template <class Bits>
class History {
public:
    static constexpr int kSharedRows = Bits::kSquares;

    explicit History(const Tables<Bits>& tables)
        : squares_(index(tables.board.highest()) + 1),
          types_(static_cast<int>(tables.types.size())),
          piece_squares_(2 * types_ * squares_),
          quiet_(4 * piece_squares_),
          butterfly_(2 * (kSharedRows + 2) * squares_),
          noisy_(piece_squares_ * (types_ + 1)),
          continuation_((std::min(piece_squares_, kMostContexts) + 1) * piece_squares_),
          corrections_(2 * kCorrectionKinds * kCorrections) {}

    void clear() {
        for (auto* table : {&quiet_, &butterfly_, &noisy_, &corrections_})
            std::ranges::fill(*table, HistoryEntry());
        std::ranges::fill(continuation_, HistoryEntry());
    }

    /// The index of a piece and its destination square.
    [[nodiscard]] int piece_to(Piece piece, Square to) const { return index(piece) * squares_ + index(to); }

    HistoryEntry& quiet(int piece_to, bool from_attacked, bool to_attacked) {
        return quiet_[4 * piece_to + 2 * from_attacked + to_attacked];
    }
    /// Indexed by the destination. `row` is the origin, or one of the two from kSharedRows on.
    HistoryEntry* butterfly_row(Color color, int row) {
        return &butterfly_[(2 * row + index(color)) * squares_];
    }
    HistoryEntry& noisy(int piece_to, PieceType victim) {
        return noisy_[piece_to * (types_ + 1) + std::min(index(victim), types_)];
    }

    /// The continuation history of the moves that follow this one, indexed by `piece_to`.
    HistoryEntry* continuation_of(int piece_to) {
        return &continuation_[(1 + piece_to % kMostContexts) * piece_squares_];
    }
    HistoryEntry* null_continuation() { return continuation_.data(); }

    /// Correction history: how far off the evaluation has been with the same pawns, or the same non-pawns.
    [[nodiscard]] int correction(const auto& position) {
        int total = 0;
        for (const HistoryEntry* entry : corrections_for(position)) total += entry->value();
        return total;
    }
    void correct(const auto& position, int bonus) {
        for (HistoryEntry* entry : corrections_for(position)) entry->reward(bonus);
    }

private:
    static constexpr int kMostContexts = 2048;
    static constexpr std::size_t kCorrections = 8192;
    static constexpr std::size_t kCorrectionKinds = 3;

    std::array<HistoryEntry*, kCorrectionKinds> corrections_for(const auto& position) {
        const auto entry = [&](std::size_t kind, std::uint64_t key) {
            return &corrections_[2 * (kind * kCorrections + key % kCorrections) +
                                 index(position.side_to_move())];
        };
        const auto& state = position.state();
        return {entry(0, state.pawn_key), entry(1, state.non_pawn_keys[Color::White]),
                entry(2, state.non_pawn_keys[Color::Black])};
    }

    int squares_;
    int types_;
    int piece_squares_;
    std::vector<HistoryEntry> quiet_;
    std::vector<HistoryEntry> butterfly_;
    std::vector<HistoryEntry> noisy_;
    LargeArray<HistoryEntry> continuation_;
    std::vector<HistoryEntry> corrections_;
};

}  // namespace fairylab
