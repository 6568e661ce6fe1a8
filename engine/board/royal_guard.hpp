#pragma once

#include "engine/board/general_position.hpp"

namespace fairylab {

/// Tests pseudo-legal moves of the general board against the rules about check: of a king, of pseudo-royal
/// pieces, of facing kings, and of checks that may not be given.
class RoyalGuard {
public:
    using Bits = Bitboard128;

    explicit RoyalGuard(const GeneralPosition& position);

    /// The move must be pseudo-legal.
    [[nodiscard]] bool permits(Move move) const {
        const bool is_unrelated = ((Bits(move.from()) | Bits(move.to())) & check_squares_).empty();
        if (is_unrelated && move.kind() != MoveKind::EnPassant && move.kind() != MoveKind::Castling)
            return !position_.in_check();
        return keeps_check_rules(move);
    }

private:
    /// The board as a move would leave it.
    struct AfterMove {
        Bits occupied;
        Bits survivors;  ///< the enemy pieces that remain
        Square landing;
        Piece landed;
    };

    [[nodiscard]] Bits squares_bearing_on(Square king) const;
    [[nodiscard]] AfterMove after_move(Move move) const;
    [[nodiscard]] bool keeps_check_rules(Move move) const;
    [[nodiscard]] bool is_safe(Square square, const AfterMove& after) const;
    [[nodiscard]] bool king_is_safe(Square square, const AfterMove& after) const;
    [[nodiscard]] bool pseudo_royals_are_safe(Move move, const AfterMove& after) const;
    [[nodiscard]] bool may_cross(Move castling) const;
    [[nodiscard]] bool gives_check(Move move, const AfterMove& after) const;

    const GeneralPosition& position_;
    const GeneralTables& tables_;
    Color us_;
    Bits king_;
    Bits pseudo_royals_;

    /// A move that neither leaves nor enters one of these changes nothing about check.
    Bits check_squares_;
};

}  // namespace fairylab
