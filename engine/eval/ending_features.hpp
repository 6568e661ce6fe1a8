#pragma once

#include "engine/board/position.hpp"
#include "engine/eval/geometry.hpp"
#include "engine/eval/layout.hpp"

namespace fairylab {

/// Endgame terms: material leads that are hard to convert, and driving a bare king to mate.
template <class Board, class Sink>
class EndingFeatures {
    using Bits = typename Board::Bits;

public:
    EndingFeatures(const Board& position, const Layout& layout, const Geometry<Bits>& geometry, Sink& sink)
        : position_(position),
          tables_(position.tables()),
          layout_(layout),
          geometry_(geometry),
          sink_(sink) {}

    void add_all() {
        if (!geometry_.has_endings || !position_.has_king(Color::White) || !position_.has_king(Color::Black))
            return;
        for (const Color color : kColors) {
            if (position_.pieces(color, tables_.pawn_like).empty()) add_pawnless_lead(color);
            if (!several(position_.of_color(!color)) && position_.non_pawns(color).any())
                add_bare_king(color);
        }
        add_opposite_colors();
    }

private:
    [[nodiscard]] bool is_colorbound(Square square) const {
        return tables_.colorbound[type_of(position_.at(square))];
    }

    void add_pawnless_lead(Color us) {
        int lead = 0;
        for (const PieceType type : layout_.by_worth) {
            lead += layout_.pieces[type].worth *
                    (position_.pieces(us, type).count() - position_.pieces(!us, type).count());
        }
        if (lead <= 0) return;
        sink_.add(us, layout_.footless_lead.capped(lead / 100));
        const Bits non_pawns = position_.non_pawns(us);
        if (!several(non_pawns) && !tables_.may_win_alone[position_.at(non_pawns.lowest())]) {
            sink_.add(us, layout_.harmless_lead(), lead / 100);
        }
    }

    void add_bare_king(Color us) {
        const Coord king = coord_of<Bits>(position_.king(!us));
        const int last_file = tables_.rules.files - 1;
        const int last_rank = tables_.rules.ranks - 1;
        sink_.add(us, layout_.bare_king_off_centre(),
                  std::abs(2 * king.file - last_file) + std::abs(2 * king.rank - last_rank));
        sink_.add(us, layout_.bare_king_distance(),
                  geometry_.distance[position_.king(us)][position_.king(!us)]);

        // With one colourbound piece and one other, mate comes only in a corner of the first one's colour.
        const Bits non_pawns = position_.non_pawns(us);
        if (non_pawns.count() != 2 || is_colorbound(non_pawns.lowest()) == is_colorbound(non_pawns.highest()))
            return;
        const bool dark = tables_.dark_squares.has(is_colorbound(non_pawns.lowest()) ? non_pawns.lowest()
                                                                                     : non_pawns.highest());
        int nearest = kMaxSquares;
        for (const Coord corner : {Coord{0, 0}, {last_file, 0}, {0, last_rank}, {last_file, last_rank}}) {
            if (tables_.dark_squares.has(square_at<Bits>(corner)) != dark) continue;
            nearest =
                std::min(nearest, std::abs(corner.file - king.file) + std::abs(corner.rank - king.rank));
        }
        if (nearest < kMaxSquares) sink_.add(us, layout_.bare_king_corner(), nearest - last_file);
    }

    void add_opposite_colors() {
        const Bits white = position_.non_pawns(Color::White);
        const Bits black = position_.non_pawns(Color::Black);
        if (white.count() != 1 || black.count() != 1) return;
        if (!is_colorbound(white.lowest()) || !is_colorbound(black.lowest())) return;
        if (((white | black) & tables_.dark_squares).count() != 1) return;
        for (const Color color : kColors)
            sink_.add(color, layout_.opposite_colors(), position_.pieces(color, tables_.pawn_like).count());
    }

    const Board& position_;
    const Tables<Bits>& tables_;
    const Layout& layout_;
    const Geometry<Bits>& geometry_;
    Sink& sink_;
};

}  // namespace fairylab
