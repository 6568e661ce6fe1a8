#pragma once

#include "engine/board/position.hpp"
#include "engine/eval/geometry.hpp"
#include "engine/eval/layout.hpp"

namespace fairylab {

/// What the other features need to know about the pawns. In eval/, a pawn is any piece of the pawn-like type.
template <class Bits>
struct PawnStructure {
    Bits passed;
    ByColor<Bits> attacks{};
    ByColor<std::array<FileState, kMaxFiles>> file_states{};
};

/// The features that depend on the pawns and kings alone, and so can be cached.
template <class Board, class Sink>
class PawnFeatures {
    using Bits = typename Board::Bits;

public:
    PawnFeatures(const Board& position, const Layout& layout, const Geometry<Bits>& geometry, Sink& sink)
        : position_(position),
          tables_(position.tables()),
          layout_(layout),
          geometry_(geometry),
          sink_(sink) {}

    PawnStructure<Bits> add_all() {
        add_side<Color::White>();
        add_side<Color::Black>();
        return structure_;
    }

private:
    template <Color Us>
    void add_side() {
        if (position_.has_king(Us) && position_.pieces(Us, tables_.king).any())
            sink_.add(Us, layout_.pieces[tables_.king].square(geometry_.table_cell[Us][position_.king(Us)]));
        if (tables_.pawn_like == PieceType::None) return;

        const Bits ours = position_.pieces(Us, tables_.pawn_like);
        const Bits theirs = position_.pieces(!Us, tables_.pawn_like);
        const Bits guarded = tables_.pawn_attacks(Us, ours);
        const Bits files = (filled_forward<Us>(ours) | filled_forward<!Us>(ours)) & tables_.board;
        const Bits behind_ours = filled_forward<!Us>(tables_.advanced(!Us, ours));
        const Bits facing_theirs = filled_forward<!Us>(tables_.advanced(!Us, theirs));
        const Bits stoppable = facing_theirs | filled_forward<!Us>(tables_.pawn_attacks(!Us, theirs));
        const Bits passed = ours & ~stoppable & ~behind_ours;
        structure_.passed |= passed;
        structure_.attacks[Us] = guarded;
        for (int file = 0; file < tables_.rules.files; ++file) {
            const Bits pawns = position_.pawns() & geometry_.files[file];
            structure_.file_states[Us][file] = static_cast<FileState>((pawns & ours).empty() + pawns.empty());
        }

        const PieceTerms& pawn = layout_.pieces[tables_.pawn_like];
        sink_.add(Us, pawn.material(), ours.count());
        sink_.add(Us, layout_.doubled(), (ours & behind_ours).count());
        sink_.add(Us, layout_.isolated(), (ours & ~tables_.beside(files)).count());
        const Bits abreast = tables_.beside(ours);
        for (const Square square : ours) {
            const int steps = geometry_.steps_to_promote[Us][square] - 1;
            sink_.add(Us, pawn.square(geometry_.table_cell[Us][square]));
            const int formation =
                abreast.has(square) + 2 * guarded.has(square) + 4 * facing_theirs.has(square);
            sink_.add(Us, layout_.structure.capped(formation, steps));
        }
        for (const Square square : passed) add_passer<Us>(square);
        if (position_.has_king(Us)) add_shelter<Us>(ours, theirs);
    }

    template <Color Us>
    void add_passer(Square square) {
        constexpr int kNearSteps = 4;
        const int steps = geometry_.steps_to_promote[Us][square] - 1;
        sink_.add(Us, layout_.passed.capped(steps));
        const Bits ahead = tables_.advanced(Us, Bits(square));
        if (steps >= kNearSteps || ahead.empty()) return;
        const auto& distance = geometry_.distance[ahead.lowest()];
        if (position_.has_king(Us))
            sink_.add(Us, layout_.passed_own_king.capped(steps, distance[position_.king(Us)]));
        if (position_.has_king(!Us))
            sink_.add(Us, layout_.passed_enemy_king.capped(steps, distance[position_.king(!Us)]));
    }

    template <Color Us>
    void add_shelter(Bits ours, Bits theirs) {
        const Coord king = coord_of<Bits>(position_.king(Us));
        const Bits home(position_.king(Us));
        const Bits in_front = filled_forward<Us>(tables_.advanced(Us, home | tables_.beside(home)));
        // How many ranks ahead of the king the nearest pawn is, or 0 if there is none.
        const auto gap = [&](Bits pawns) {
            if (pawns.empty()) return 0;
            return std::abs(coord_of<Bits>(Us == Color::White ? pawns.lowest() : pawns.highest()).rank -
                            king.rank);
        };
        for (int file = std::max(king.file - 1, 0); file <= std::min(king.file + 1, tables_.rules.files - 1);
             ++file) {
            const Bits lane = in_front & geometry_.files[file];
            sink_.add(Us, layout_.shelter.capped(file != king.file, gap(ours & lane)));
            sink_.add(Us, layout_.storm.capped(file != king.file, gap(theirs & lane)));
        }
    }

    const Board& position_;
    const Tables<Bits>& tables_;
    const Layout& layout_;
    const Geometry<Bits>& geometry_;
    Sink& sink_;
    PawnStructure<Bits> structure_;
};

}  // namespace fairylab
