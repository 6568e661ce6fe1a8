#pragma once

#include <span>

#include "engine/eval/pawn_features.hpp"

namespace fairylab {

/// Who attacks what, with each side's non-pawns in a list, so that every feature is one short loop.
template <class Bits>
class AttackMap {
public:
    struct NonPawn {
        Bits attacks;
        Bits reach;  ///< where it could move or capture, or is stopped by a friend
        const PieceTerms* terms;
        const AttackTable<Bits>* reversed;  ///< the enemy's table for this type, which is ours reversed
        Square square;
    };

    struct Side {
        Bits all;                                          ///< the squares that this side attacks
        Bits twice;                                        ///< those that it attacks at least twice
        std::array<Bits, kMaxPieceTypes + 1> by_cheapest;  ///< attacks by the first n of Layout::by_worth
        std::array<NonPawn, Bits::kSquares> list;
        const NonPawn* list_end;

        [[nodiscard]] std::span<const NonPawn> non_pawns() const { return {list.data(), list_end}; }
    };

    void compute(const auto& position, const Layout& layout, const PawnStructure<Bits>& pawns) {
        compute_side<Color::White>(position, layout, pawns.attacks[Color::White]);
        compute_side<Color::Black>(position, layout, pawns.attacks[Color::Black]);
    }

    const Side& operator[](Color color) const { return sides_[color]; }

private:
    template <Color Us>
    void compute_side(const auto& position, const Layout& layout, Bits by_pawns) {
        const auto& tables = position.tables();
        const Bits occupied = position.occupied();
        const Bits ours = position.non_pawns(Us);
        Side& side = sides_[Us];
        NonPawn* next = side.list.data();
        Bits* by_cheapest = side.by_cheapest.data();
        // Pawns count as the cheapest of all.
        Bits all = by_pawns;
        Bits twice;
        for (const PieceType type : layout.by_worth) {
            const PieceTables<Bits>& piece = tables.of(make_piece(Us, type));
            for (const Square from : ours& position.of_type(type)) {
                const Bits attacks = position.targets(piece.captures, from, occupied);
                const Bits reach =
                    piece.divergent
                        ? (attacks & occupied) | (position.targets(piece.quiet, from, occupied) & ~occupied)
                        : attacks;
                // Set field by field, as GCC builds a braced NonPawn on the stack and stalls on copying it.
                next->attacks = attacks;
                next->reach = reach;
                next->terms = &layout.pieces[type];
                next->reversed = &tables.of(make_piece(!Us, type)).captures;
                next->square = from;
                ++next;
                twice |= all & attacks;
                all |= attacks;
            }
            *++by_cheapest = all;
        }
        const Bits by_king = position.king_attacks(Us);
        side.all = all | by_king;
        side.twice = twice | (all & by_king);
        side.list_end = next;
    }

    ByColor<Side> sides_{};
};

}  // namespace fairylab
