#pragma once

#include <functional>
#include <memory>

#include "engine/endings/exact_score.hpp"
#include "engine/endings/position_index.hpp"

namespace fairylab {

/// Calls `work` with each number below `count`, perhaps on several threads at once.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

void one_by_one(std::size_t count, const std::function<void(std::size_t)>& work);

/// What becomes of the legal positions with one side to move, with no symmetry taken out.
struct Census {
    [[nodiscard]] std::uint64_t positions() const { return wins + draws + losses; }

    std::uint64_t wins = 0;
    std::uint64_t draws = 0;
    std::uint64_t losses = 0;
    ExactScore slowest_win = ExactScore::win(0);
    ExactScore slowest_loss = ExactScore::loss(0);
    PositionIndex::Slot slowest_win_at{};
};

/// The score on every position of some material. It is immutable, so threads can share one.
class EndingTable {
public:
    using Slot = PositionIndex::Slot;

    /// `entries` has all of White's turns, and then Black's.
    EndingTable(PositionIndex index, std::vector<ExactScore> entries,
                const ParallelFor& for_each = one_by_one);

    [[nodiscard]] const PositionIndex& positions() const { return index_; }
    [[nodiscard]] std::span<const ExactScore> entries() const { return entries_; }
    [[nodiscard]] ExactScore at(Color side_to_move, Slot slot) const {
        return entries_[index(side_to_move) * index_.size() + index_.number_of(slot)];
    }
    [[nodiscard]] const Census& census(Color side_to_move) const { return censuses_[side_to_move]; }

    /// The plies of its longest win or loss.
    [[nodiscard]] int longest() const;

private:
    PositionIndex index_;
    std::vector<ExactScore> entries_;
    ByColor<Census> censuses_;
};

using TablePtr = std::shared_ptr<const EndingTable>;

/// Gives the table of material as it is stored, or null.
using TableLookup = std::function<TablePtr(const Material&)>;

}  // namespace fairylab
