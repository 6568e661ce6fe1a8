#pragma once

#include <vector>

#include "engine/board/bitboard.hpp"
#include "engine/board/fen.hpp"

namespace fairylab {

template <class Bits>
struct Tables;

/// Pieces that are at least this many moves from the flag are all alike.
inline constexpr int kFarFromFlag = 9;

/// A side makes a connection with `needed` of its pieces on these squares.
template <class Bits>
struct Shape {
    Bits squares;
    int needed;
};

/// The ways to end a game other than by having no move, compiled.
template <class Bits>
struct Goals {
    bool may_end_suddenly = false;
    bool has_rare_ends = false;  ///< it may also do so otherwise than by extinction, a flag or counted checks
    bool ends_only_by_force = false;  ///< it cannot do so by a quiet move that gives no check
    bool bare_kings_draw = false;
    bool only_mate_wins = false;  ///< if so, counting the pieces may prove a position dead

    /// The types that may go extinct, each counted separately. None stands for all pieces together.
    std::vector<PieceType> extinction_types;

    /// Those whose loss ends the game. A pseudo-royal piece is mated and never taken, so it counts only if it
    /// can promote away or explode.
    ByColor<std::vector<PieceType>> vital_types;

    ByColor<Bits> flag_region{};
    ByColor<std::vector<PieceType>> flag_types;

    /// By piece, its moves from each square to the flag on an empty board. It is empty in a game with no
    /// flag.
    std::vector<BySquare<Bits, std::uint8_t>> moves_to_flag;

    [[nodiscard]] bool has_flag() const { return !moves_to_flag.empty(); }

    std::vector<PieceType> connecting_types;
    std::vector<Shape<Bits>> shapes;
    ByColor<Bits> chain_start{};
    ByColor<Bits> chain_end{};
};

/// The pieces must have been compiled.
template <class Bits>
Goals<Bits> compile_goals(const Tables<Bits>& tables, const Setup& start);

}  // namespace fairylab
