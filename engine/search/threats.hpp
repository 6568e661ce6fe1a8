#pragma once

#include "engine/eval/layout.hpp"
#include "engine/search/other_goals.hpp"

namespace fairylab {

/// The squares that matter to the side to move when it orders its quiet moves.
template <class Bits>
struct Threats {
    Bits attacked;              ///< the squares that the enemy attacks
    ByType<Bits> threatened{};  ///< for each type, where a clearly cheaper enemy attacks it
    ByType<Bits> checking{};    ///< for each type, where it would attack the enemy king
    Bits goal_squares;          ///< a move to one of these nears a win other than by mate, or stops one
    bool checks_near_goal = false;
    Bits shielding;  ///< where a wall would stop a slide at our king or at the piece that has just moved
    Bits hampering;  ///< where one would stand in an enemy's way

    /// The squares on which a piece of that type nears such a win, a flag aside.
    [[nodiscard]] Bits goal_squares_of(PieceType type) const {
        return goal_squares | (checks_near_goal ? checking[type] : Bits());
    }

    [[nodiscard]] bool nears_goal(const Position<Bits>& position, Move move) const {
        const Goals<Bits>& goals = position.tables().goals;
        return goals.may_end_suddenly && (goal_squares_of(type_of(position.mover(move))).has(move.to()) ||
                                          (goals.has_flag() && nears_flag(position, move, attacked)));
    }

    /// Detects direct checks only, and not discovered ones.
    [[nodiscard]] bool gives_check(const auto& position, Move move) const {
        return checking[type_of(position.mover(move))].has(move.to());
    }

    template <class Board>
    [[gnu::flatten, gnu::noinline]] void find(const Board& position, const Layout& layout) {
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
                for (const Square from : pieces) so_far |= position.targets(captures, from, occupied);
            }
            by_cheapest_[++done] = so_far;
            threatened[type] = by_cheapest_[layout.pieces[type].cheaper];
            checking[type] = position.has_king(them) ? captures.from[king].along(king_lines) : Bits();
            if (captures.has_trails && position.has_king(them))
                checking[type] |= position.trail_targets(captures, king, occupied);
        }
        attacked = so_far | position.king_attacks(them);
        if (tables.rules.walls.exist()) find_wall_squares(position);
        if (!tables.goals.may_end_suddenly) return;
        checks_near_goal =
            position.rules().check_counting && position.state().checks_left[!them] <= kNearGoal;
        goal_squares = vital_pieces(position, them, kNearGoal) | connecting_squares(position, them);
        // Reaching the flag is as forcing as a check.
        checking[tables.king] = {};
        for (const PieceType type : tables.goals.flag_types[!them])
            checking[type] |= tables.goals.flag_region[!them];
    }

private:
    [[gnu::noinline]] void find_wall_squares(const Position<Bits>& position) {
        const Tables<Bits>& tables = position.tables();
        const Color us = position.side_to_move();
        const Bits moved = position.is_mid_turn() ? Bits(position.state().last.to()) : Bits();
        shielding = hampering = {};
        for (const Square ward : moved | tables.single[position.king(us)]) {
            for (const Square enemy : position.attackers(ward, !us, position.occupied()))
                shielding |= tables.between[ward][enemy];
        }
        for (const Square enemy : position.of_color(!us)) {
            const Bits reach =
                position.targets(tables.of(position.at(enemy)).quiet, enemy, position.occupied());
            hampering |= (reach & tables.king_steps(enemy)).any() ? reach & tables.king_steps(enemy) : reach;
        }
    }

    std::array<Bits, kMaxPieceTypes + 1> by_cheapest_{};
};

}  // namespace fairylab
