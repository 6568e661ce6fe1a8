#pragma once

#include "engine/board/position.hpp"
#include "engine/eval/layout.hpp"

namespace fairylab {

/// Who attacks what. The evaluation draws it, and the search orders moves by it.
template <class Bits>
class AttackMap {
public:
    struct Officer {
        Bits attacks;
        Bits reach;  ///< where it could move or capture, or is stopped by a friend
    };

    struct Side {
        Bits all;
        Bits twice;
        ByType<Bits> by_type;
        ByType<Bits> reach_by_type;
        std::array<Bits, kMaxPieceTypes + 1> by_cheapest;  ///< by the first n of Layout::by_worth
        BySquare<Bits, Officer> officers;
    };

    void draw(const Position<Bits>& position, const Layout& layout) {
        draw_side<Color::White>(position, layout);
        draw_side<Color::Black>(position, layout);
    }

    const Side& operator[](Color color) const { return sides_[color]; }

    /// Where a piece would stand attacked by a clearly cheaper one.
    [[nodiscard]] Bits perilous(Piece piece, const Layout& layout) const {
        return sides_[!color_of(piece)].by_cheapest[layout.pieces[type_of(piece)].cheaper];
    }

private:
    template <Color Us>
    void draw_side(const Position<Bits>& position, const Layout& layout) {
        const Tables<Bits>& tables = position.tables();
        const Bits occupied = position.occupied();
        Side& side = sides_[Us];
        Bits all = side.by_type[tables.king] = tables.king_steps(position.king(Us));
        Bits twice;
        Bits cheapest;
        std::size_t done = 0;
        for (const PieceType type : layout.by_worth) {
            const PieceTables<Bits>& piece = tables.of(make_piece(Us, type));
            Bits attacked;
            Bits reached;
            if (type == tables.foot) {
                attacked = tables.template foot_attacks<Us>(position.pieces(Us, type));
                twice |= all & attacked;
                all |= attacked;
            } else {
                for (const Square from : position.pieces(Us, type)) {
                    const Bits attacks = tables.targets(piece.captures, from, occupied);
                    const Bits reach =
                        piece.divergent
                            ? (attacks & occupied) | (tables.targets(piece.quiet, from, occupied) & ~occupied)
                            : attacks;
                    side.officers[from] = {attacks, reach};
                    twice |= all & attacks;
                    all |= attacks;
                    attacked |= attacks;
                    reached |= reach;
                }
            }
            side.by_type[type] = attacked;
            side.reach_by_type[type] = reached;
            side.by_cheapest[++done] = cheapest |= attacked;
        }
        side.all = all;
        side.twice = twice;
    }

    ByColor<Side> sides_{};
};

}  // namespace fairylab
