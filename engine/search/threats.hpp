#pragma once

#include "engine/board/position.hpp"
#include "engine/eval/layout.hpp"

namespace fairylab {

/// The squares that matter to the side to move when it orders its quiet moves.
template <class Bits>
struct Threats {
    Bits attacked;              ///< the squares that the enemy attacks
    ByType<Bits> threatened{};  ///< for each type, where a clearly cheaper enemy attacks it
    ByType<Bits> checking{};    ///< for each type, where it would attack the enemy king

    /// Detects direct checks only, and not discovered ones.
    [[nodiscard]] bool gives_check(const auto& position, Move move) const {
        return checking[type_of(position.mover(move))].has(move.to());
    }

    template <class Board>
    void find(const Board& position, const Layout& layout) {
        const auto& tables = position.tables();
        const Color them = !position.side_to_move();
        const Square king = position.king(them);
        const Bits occupied = position.occupied();
        const Bits king_lines = position.has_king(them) ? tables.sliders.queen(king, occupied) : Bits();
        Bits so_far;
        std::size_t done = 0;
        for (const PieceType type : layout.by_worth) {
            const AttackTable<Bits>& captures = tables.of(make_piece(them, type)).captures;
            const Bits pieces = position.pieces(them, type);
            if (type == tables.pawn_like) {
                so_far |= them == Color::White ? tables.template pawn_attacks<Color::White>(pieces)
                                               : tables.template pawn_attacks<Color::Black>(pieces);
            } else {
                for (const Square from : pieces) so_far |= tables.targets(captures, from, occupied);
            }
            by_cheapest_[++done] = so_far;
            threatened[type] = by_cheapest_[layout.pieces[type].cheaper];
            checking[type] = position.has_king(them) ? captures.from[king].along(king_lines) : Bits();
            if constexpr (Board::kGeneral) {
                if (position.has_king(them)) checking[type] |= tables.trail_targets(captures, king, occupied);
            }
        }
        attacked = so_far | position.king_attacks(them);
        if constexpr (Board::kGeneral) {
            // Reaching the flag is as forcing as a check.
            checking[tables.king] = {};
            for (const PieceType type : tables.flag_types[!them]) checking[type] |= tables.flag_region[!them];
        }
    }

private:
    std::array<Bits, kMaxPieceTypes + 1> by_cheapest_{};
};

}  // namespace fairylab
