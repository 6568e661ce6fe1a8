#pragma once

#include "engine/board/movegen.hpp"
#include "engine/board/sudden_end.hpp"

// What pruning must know of the ways to win other than mate: the flag, counted checks, extinction, connection
// and castling. The evaluation says little about them until it is too late.
namespace fairylab {

/// A side is near its goal if it could win within this many moves.
inline constexpr int kNearGoal = 2;

/// The side's pieces that could reach the flag within so many moves, if nothing were in their way.
template <class Bits>
Bits flag_runners(const Position<Bits>& position, Color color, int moves) {
    const Goals<Bits>& goals = position.tables().goals;
    Bits runners;
    for (const PieceType type : goals.flag_types[color]) {
        for (const Square square : position.pieces(color, type)) {
            if (goals.moves_to_flag[index(make_piece(color, type))][square] <= moves) runners |= Bits(square);
        }
    }
    return runners;
}

/// The squares that would complete one of the side's winning shapes.
template <class Bits>
Bits connecting_squares(const Position<Bits>& position, Color color) {
    Bits squares;
    if (position.tables().goals.shapes.empty() || position.rules().connection.fate != GameValue::Win)
        return squares;
    const Bits pieces = connecting_pieces(position, color);
    for (const Shape<Bits>& shape : position.tables().goals.shapes) {
        if ((shape.squares & pieces).count() + 1 == shape.needed) squares |= shape.squares;
    }
    return squares & position.tables().board & ~pieces;
}

template <class Bits>
bool is_near_flag(const Position<Bits>& position, Color color) {
    return flag_runners(position, color, kNearGoal).any();
}

/// The side's pieces of each kind that so many losses would make extinct.
template <class Bits>
Bits vital_pieces(const Position<Bits>& position, Color color, int losses) {
    const ExtinctionRules& extinction = position.rules().extinction;
    Bits vital;
    if (extinction.fate != GameValue::Loss) return vital;
    for (const PieceType type : position.tables().goals.vital_types[color]) {
        if (position.count_with_hand(color, type) <= extinction.count + losses)
            vital |= position.pieces_or_all(color, type);
    }
    return vital;
}

/// The side's pieces whose capture would cost it the game.
template <class Bits>
Bits fatal_targets(const Position<Bits>& position, Color color) {
    const Bits vital = vital_pieces(position, color, 1);
    if (!position.rules().captures.explodes) return vital;
    // An attack on a pseudo-royal piece itself is a check.
    const Bits blasted = position.tables().around(vital) & position.of_color(color);
    return position.rules().extinction.pseudo_royal ? blasted & ~vital : blasted;
}

/// Whether the side to move, though not in check, must look to a runner, a row or its last piece of a kind.
template <class Bits>
bool is_in_danger(const Position<Bits>& position) {
    if (!position.tables().goals.may_end_suddenly) return false;
    const Color us = position.side_to_move();
    for (const Square square : fatal_targets(position, us)) {
        if (position.is_attacked(square, !us, position.occupied())) return true;
    }
    return is_near_flag(position, !us) || (connecting_squares(position, !us) & position.vacant()).any();
}

/// Whether the move brings a runner nearer to the flag, and near. `attacked` are the enemy's squares.
template <class Bits>
bool nears_flag(const Position<Bits>& position, Move move, Bits attacked) {
    if (move.kind() >= MoveKind::Pass) return false;
    const auto& moves_left = position.tables().goals.moves_to_flag[index(position.mover(move))];
    return moves_left[move.to()] <= kNearGoal && !attacked.has(move.to()) &&
           (move.drops() || moves_left[move.to()] < moves_left[move.from()]);
}

/// Whether the move wins at once. A wall that follows it changes nothing, so any will do. The position is
/// left as it was.
template <class Bits>
bool wins_suddenly(Position<Bits>& position, Move move) {
    const Result win = win_for(position.side_to_move());
    const auto undo = position.play(move);
    bool wins = false;
    if (position.is_mid_turn()) {
        const auto undo_wall = position.play(wall_on(position.state().wall_choices.lowest()));
        const std::optional<Outcome> outcome = sudden_end(position);
        wins = outcome && outcome->result == win;
        position.take_back(undo_wall);
    } else if (const std::optional<Outcome> outcome = sudden_end(position)) {
        wins = outcome->result == win;
    }
    position.take_back(undo);
    return wins;
}

/// A move that wins at once in one of those ways, or none. The position is left as it was.
template <class Bits>
Move sudden_win(Position<Bits>& position) {
    const Tables<Bits>& tables = position.tables();
    const Color us = position.side_to_move();

    // Few moves could win, so only those from `origins` are generated, and only those to `targets` tried.
    Bits targets = tables.goals.flag_region[us];
    Bits origins = flag_runners(position, us, 1);
    if (tables.rules.drops.allowed) origins |= targets & ~position.occupied();
    // Quiescence finds a winning blast, as it wins a royal piece.
    for (const Square square : tables.rules.captures.explodes ? Bits() : vital_pieces(position, !us, 1)) {
        targets |= Bits(square);
        origins |= position.attackers(square, us, position.occupied());
    }
    if (tables.goals.has_rare_ends) {
        const Bits connecting = connecting_squares(position, us);
        targets |= connecting;
        if (connecting.any()) origins = tables.board;
        if (tables.rules.winning_castlings[us].any()) origins |= position.state().castling_kings;
    }
    Bits screens;
    const bool needs_one_check = position.state().checks_left[us] == 1 && position.has_king(!us);
    const Square king = position.king(!us);
    if (needs_one_check) {
        origins = tables.board;
        for (const Square sniper : position.snipers_to(king, us)) screens |= tables.between[king][sniper];
    }
    if (origins.empty()) return Move{};

    MoveGroups<Bits> moves;
    generate(MoveSet::All, position, origins, moves);
    const Bits lines = needs_one_check ? tables.sliders.queen(king, position.occupied()) : Bits();
    for (const MoveGroup<Bits>& group : moves) {
        const Move some = group.to(group.targets.lowest());
        Bits tried = some.kind() == MoveKind::Castling ? ~Bits() : targets;
        if (needs_one_check) {
            const AttackTable<Bits>& reversed =
                tables.of(make_piece(!us, type_of(position.mover(some)))).captures;
            const bool is_unusual =
                (some.kind() >= MoveKind::EnPassant && !some.drops()) || reversed.has_trails;
            const bool may_uncover = group.shifts ? (screens & position.pieces(us, tables.pawn_like)).any()
                                                  : screens.has(some.from());
            tried |= is_unusual || may_uncover ? ~Bits() : reversed.from[king].along(lines);
        }
        for (const Square target : group.targets& tried) {
            if (wins_suddenly(position, group.to(target))) return group.to(target);
        }
    }
    return Move{};
}

}  // namespace fairylab
