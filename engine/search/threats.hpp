#pragma once

#include "engine/board/position.hpp"
#include "engine/eval/layout.hpp"

namespace fairylab {

/// The squares that matter to the side to move when it orders its quiet moves.
template <class Bits>
struct Threats {
    Bits attacked;
    ByType<Bits> perilous{};  ///< attacked by a clearly cheaper piece
    ByType<Bits> checking{};  ///< from which the piece would attack the enemy king

    /// With the moved piece itself.
    [[nodiscard]] bool gives_check(const Position<Bits>& position, Move move) const {
        return checking[type_of(position.at(move.from()))].has(move.to());
    }

    void find(const Position<Bits>& position, const Layout& layout) {
        const Tables<Bits>& tables = position.tables();
        const Color them = !position.side_to_move();
        const Square king = position.king(them);
        const Bits occupied = position.occupied();
        const Bits king_lines = tables.sliders.queen(king, occupied);
        Bits so_far;
        std::size_t done = 0;
        for (const PieceType type : layout.by_worth) {
            const Gait<Bits>& gait = tables.of(make_piece(them, type)).captures;
            const Bits pieces = position.pieces(them, type);
            if (type == tables.foot) {
                so_far |= them == Color::White ? tables.template foot_attacks<Color::White>(pieces)
                                               : tables.template foot_attacks<Color::Black>(pieces);
            } else {
                for (const Square from : pieces) so_far |= tables.targets(gait, from, occupied);
            }
            by_cheapest_[++done] = so_far;
            perilous[type] = by_cheapest_[layout.pieces[type].cheaper];
            checking[type] = gait.from[king].along(king_lines);
        }
        attacked = so_far | tables.king_steps(king);
    }

private:
    std::array<Bits, kMaxPieceTypes + 1> by_cheapest_{};
};

}  // namespace fairylab
