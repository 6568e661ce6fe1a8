#pragma once

#include "engine/board/movegen.hpp"
#include "engine/board/sudden_end.hpp"

// What pruning must know of the ways to win other than mate: the flag, counted checks and extinction. The
// evaluation says little about them until it is too late.
namespace fairylab {

/// A side is near its goal if it could win within this many moves.
inline constexpr int kNearGoal = 2;

inline int moves_to_flag(const GeneralPosition& position, Piece piece, Square square) {
    const GeneralTables::PieceExtras& extras = position.tables().extras_of(piece);
    return extras.carries_flag ? extras.moves_to_flag[square] : GeneralTables::kFarFromFlag;
}

/// The side's pieces that could reach the flag within so many moves, if nothing were in their way.
inline Bitboard128 flag_runners(const GeneralPosition& position, Color color, int moves) {
    Bitboard128 runners;
    for (const PieceType type : position.tables().flag_types[color]) {
        for (const Square square : position.pieces(color, type)) {
            if (moves_to_flag(position, position.at(square), square) <= moves) runners |= Bitboard128(square);
        }
    }
    return runners;
}

inline bool is_near_flag(const GeneralPosition& position, Color color) {
    return flag_runners(position, color, kNearGoal).any();
}

/// The side's pieces of each kind that so many losses would make extinct.
inline Bitboard128 vital_pieces(const GeneralPosition& position, Color color, int losses) {
    const ExtinctionRules& extinction = position.tables().rules.extinction;
    Bitboard128 vital;
    if (extinction.fate != GameValue::Loss) return vital;
    for (const PieceType type : position.tables().vital_types[color]) {
        if (position.count_with_hand(color, type) <= extinction.count + losses)
            vital |= position.pieces_or_all(color, type);
    }
    return vital;
}

/// Whether the side to move, though not in check, must look to a runner or to its last piece of a kind.
inline bool is_in_danger(const GeneralPosition& position) {
    if (!position.tables().may_end_suddenly) return false;
    const Color us = position.side_to_move();
    for (const Square square : vital_pieces(position, us, 1)) {
        if (position.is_attacked(square, !us, position.occupied())) return true;
    }
    return is_near_flag(position, !us);
}

/// Whether the move leaves its side nearer to its goal, and near. `attacked` are the enemy's squares.
inline bool nears_goal(const GeneralPosition& position, Move move, Bitboard128 attacked) {
    if (!position.tables().may_end_suddenly) return false;
    const int checks_left = position.extras().checks_left[position.side_to_move()];
    if (checks_left > 0 && checks_left <= kNearGoal && position.checks_directly(move)) return true;
    if (position.occupied().has(move.to()) &&
        vital_pieces(position, !position.side_to_move(), kNearGoal).has(move.to()))
        return true;
    const Piece piece = position.mover(move);
    const int left = moves_to_flag(position, piece, move.to());
    return left <= kNearGoal && !attacked.has(move.to()) &&
           (move.drops() || left < moves_to_flag(position, piece, move.from()));
}

/// A move that wins at once in one of those ways, or none. The position is left as it was.
inline Move sudden_win(GeneralPosition& position) {
    const GeneralTables& tables = position.tables();
    if (!tables.may_end_suddenly) return Move{};
    const Color us = position.side_to_move();

    // Few moves could win, so only those from `origins` are generated, and only those to `targets` tried.
    Bitboard128 targets = tables.flag_region[us];
    Bitboard128 origins = flag_runners(position, us, 1);
    if (tables.rules.drops.allowed) origins |= targets & ~position.occupied();
    for (const Square square : vital_pieces(position, !us, 1)) {
        targets |= Bitboard128(square);
        origins |= position.attackers(square, us, position.occupied());
    }
    const bool needs_one_check = position.extras().checks_left[us] == 1 && position.has_king(!us);
    Bitboard128 screens;
    if (needs_one_check) {
        origins = tables.board;
        for (const Square sniper : position.snipers_to(position.king(!us), us))
            screens |= tables.between[position.king(!us)][sniper];
    }
    if (origins.empty()) return Move{};

    MoveList moves;
    generate_regardless_of_end(position, origins, moves);
    for (const Move move : moves) {
        const bool is_unusual = move.kind() >= MoveKind::EnPassant && !move.drops();
        const bool may_check =
            needs_one_check && (is_unusual || screens.has(move.from()) || position.checks_directly(move));
        if (!may_check && !targets.has(move.to())) continue;
        const auto before = position.play(move);
        const std::optional<Outcome> outcome = sudden_end(position);
        position.take_back(move, before);
        if (outcome && outcome->result == win_for(us)) return move;
    }
    return Move{};
}

// A plain game has none of those ways.

template <class Bits>
constexpr bool is_near_flag(const Position<Bits>& /*position*/, Color /*color*/) {
    return false;
}
template <class Bits>
constexpr bool is_in_danger(const Position<Bits>& /*position*/) {
    return false;
}
template <class Bits>
constexpr bool nears_goal(const Position<Bits>& /*position*/, Move /*move*/, Bits /*attacked*/) {
    return false;
}
template <class Bits>
constexpr Move sudden_win(Position<Bits>& /*position*/) {
    return Move{};
}

}  // namespace fairylab
