#pragma once

#include <bit>
#include <span>

#include "engine/endings/symmetry.hpp"

namespace fairylab {

inline constexpr int kMostTableMen = 8;

/// The square of each man, in the order of `PositionIndex::men`. Those of men that are not there are
/// Square::None.
using Placement = std::array<Square, kMostTableMen>;

/// Numbers the placements of some material. The first two men, usually the kings, are the *leaders*. Each
/// placement of theirs that no symmetry makes smaller has a *block*, in which the other men count like
/// digits.
class PositionIndex {
public:
    static constexpr int kLeaders = 2;

    struct Slot {
        std::uint32_t block;
        std::uint32_t offset;
    };

    PositionIndex(const EndingRules& endings, const Material& material);

    [[nodiscard]] std::span<const Piece> men() const { return men_; }
    [[nodiscard]] std::uint32_t blocks() const { return static_cast<std::uint32_t>(blocks_.size()); }
    [[nodiscard]] std::uint64_t block_size() const { return block_size_; }
    /// The slots for one side to move.
    [[nodiscard]] std::uint64_t size() const { return blocks_.size() * block_size_; }
    [[nodiscard]] std::uint64_t number_of(Slot slot) const { return slot.block * block_size_ + slot.offset; }

    /// How many placements each slot of the block stands for.
    [[nodiscard]] int weight(std::uint32_t block) const { return blocks_[block].weight; }
    /// How many placements show the same board, as men of one type change places.
    [[nodiscard]] int orderings() const;

    /// Two men may share a square in it.
    [[nodiscard]] Placement placement_of(Slot slot) const {
        Placement squares;
        place(slot, squares);
        return squares;
    }

    /// The same without a copy, which would wait for each byte to reach the cache.
    void place(Slot slot, Placement& squares) const {
        squares = blocks_[slot.block].leaders;
        for (std::size_t man = men_.size(); man-- > kLeaders + 1;) {
            const auto base = static_cast<std::uint32_t>(domains_[man].size());
            squares[man] = domains_[man][slot.offset % base];
            slot.offset /= base;
        }
        if (men_.size() > kLeaders) squares[kLeaders] = domains_[kLeaders][slot.offset];
    }

    /// Nothing if a man is outside its domain, or the kings touch.
    [[nodiscard]] std::optional<Slot> slot_of(const Placement& squares) const {
        const Lead lead = lead_of(squares[0], squares[1]);
        if (lead.symmetries == 0) return std::nullopt;
        const std::uint64_t offset = offset_of(squares, std::countr_zero(lead.symmetries));
        if (offset >= block_size_) return std::nullopt;
        return Slot{lead.block, static_cast<std::uint32_t>(offset)};
    }

    /// Writes each slot from which that man's move from one of `origins` leads to `slot`, as `slot_of` would
    /// number it, and returns the end. So each move of each slot is met exactly once, even where a position
    /// is its own mirror image.
    Slot* list_slots_before(Slot slot, const Placement& squares, int man, auto origins, Slot* out) const {
        if (man >= kLeaders) {
            const ByPlace<std::uint32_t>& digits = digits_[0][man];
            const std::uint32_t others = slot.offset - digits[squares[man]];
            for (const Square from : origins) *out++ = {slot.block, others + digits[from]};
            return out;
        }
        const std::size_t stride = man == 0 ? kPlaces : 1;
        const Lead* leads = &leads_[man == 0 ? index(squares[1]) : index(squares[0]) * kPlaces];
        const unsigned undone = blocks_[slot.block].undone;
        for (const Square from : origins) {
            const Lead lead = leads[index(from) * stride];
            const unsigned symmetries = lead.symmetries & undone;
            *out = {lead.block, slot.offset};
            out += symmetries & 1;
            for (unsigned rest = symmetries & ~1U; rest != 0; rest &= rest - 1)
                *out++ = {lead.block, static_cast<std::uint32_t>(offset_of(squares, std::countr_zero(rest)))};
        }
        return out;
    }

private:
    static constexpr std::size_t kPlaces = index(Square::None) + 1;

    /// Where the leaders on two squares belong.
    struct Lead {
        std::uint16_t block = 0;
        std::uint8_t symmetries = 0;  ///< a bit for each that takes them there; `slot_of` uses the first
    };

    struct Block {
        Placement leaders;
        int weight = 0;
        std::uint8_t undone = 0;  ///< a bit for each symmetry that `slot_of` would undo exactly
    };

    [[nodiscard]] Lead lead_of(Square first, Square second) const {
        return leads_[index(first) * kPlaces + index(second)];
    }
    [[nodiscard]] std::uint64_t offset_of(const Placement& squares, int symmetry) const {
        std::uint64_t offset = 0;
        for (std::size_t man = kLeaders; man < men_.size(); ++man)
            offset += digits_[symmetry][man][squares[man]];
        return offset;
    }

    void number_leaders(const EndingRules& endings, std::span<const SquareMap> symmetries);
    void add_block(Square first, Square second, std::span<const SquareMap> symmetries);
    void number_others(std::span<const SquareMap> symmetries);

    std::vector<Piece> men_;
    std::vector<std::vector<Square>> domains_;  ///< by man
    std::vector<Lead> leads_;
    std::vector<Block> blocks_;
    /// By symmetry and man, what each square adds to the offset. Outside the domain it is more than any block
    /// has.
    std::vector<std::array<ByPlace<std::uint32_t>, kMostTableMen>> digits_;
    std::uint64_t block_size_ = 1;
};

}  // namespace fairylab
