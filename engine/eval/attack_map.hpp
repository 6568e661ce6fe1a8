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
        Bits reach;   ///< where it could move or capture, or is stopped by a friend
        Bits checks;  ///< the part of `reach` from which it would attack the enemy king; approximate for
                      ///< trails
        PieceType type;
        Square square;
    };

    struct Side {
        Bits all;                                          ///< the squares that this side attacks
        Bits twice;                                        ///< those that it attacks at least twice
        std::array<Bits, kMaxPieceTypes + 1> by_cheapest;  ///< attacks by the first n of Layout::by_worth
        std::array<NonPawn, Bits::kSquares> list;
        const NonPawn* list_end;
        Bits king_lines;  ///< what a queen on the enemy king's square would attack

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
        const Square king = position.has_king(!Us) ? position.king(!Us) : Square{};
        const Bits lines = position.has_king(!Us) ? tables.sliders.queen(king, occupied) : Bits();
        side.king_lines = lines;
        for (const PieceType type : layout.by_worth) {
            const Bits squares = ours & position.of_type(type);
            *++by_cheapest = all;
            if (squares.empty()) continue;
            const PieceTables<Bits>& piece = tables.of(make_piece(Us, type));
            const AttackTable<Bits>& reversed = tables.of(make_piece(!Us, type)).captures;
            Bits checks = reversed.from[king].along(lines);
            if (reversed.has_trails) checks |= position.trail_targets(reversed, king, occupied);
            for (const Square from : squares) {
                const Bits attacks = position.targets(piece.captures, from, occupied);
                const Bits reach =
                    piece.divergent
                        ? (attacks & occupied) | (position.targets(piece.quiet, from, occupied) & ~occupied)
                        : attacks;
                // Set field by field, as GCC builds a braced NonPawn on the stack and stalls on copying it.
                next->attacks = attacks;
                next->reach = reach;
                next->checks = checks & reach;
                next->type = type;
                next->square = from;
                ++next;
                twice |= all & attacks;
                all |= attacks;
            }
            *by_cheapest = all;
        }
        const Bits by_king = position.king_attacks(Us);
        side.all = all | by_king;
        side.twice = twice | (all & by_king);
        side.list_end = next;
    }

    ByColor<Side> sides_{};
};

}  // namespace fairylab
