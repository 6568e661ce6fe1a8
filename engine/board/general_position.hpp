#pragma once

#include "engine/board/general_tables.hpp"
#include "engine/board/position.hpp"

namespace fairylab {

/// A playable position of any game. It has the interface of Position, so that one search and one
/// evaluation serve both, but it does not assume a king or find pins.
class GeneralPosition : private Position<Bitboard128> {
    using Plain = Position<Bitboard128>;

public:
    using Bits = Bitboard128;
    using Compiled = GeneralTables;
    static constexpr bool kGeneral = true;

    /// The state that a plain game does not need.
    struct Extras {
        Bits passed;                   ///< the squares on which an en passant capture is legal
        Square passer = Square::None;  ///< the piece that such a capture would take
        ByColor<Square> castling_kings{{Square::None, Square::None}};
        ByColor<std::uint8_t> checks_left{};
        ByPiece<std::uint8_t> hands{};
        bool king_checked = false;  ///< the true king is in check, not just a pseudo-royal
        bool dropped = false;       ///< the last move was a drop
        Occupant moved;
        Occupant captured;
    };

    struct State {
        Plain::State plain;
        Extras extras;
    };

    GeneralPosition(const GeneralTables& tables, const Setup& setup);

    /// Leaves out the move number, which only Game knows.
    [[nodiscard]] Setup setup() const;

    using Plain::at, Plain::occupied, Plain::of_color, Plain::of_type, Plain::pieces, Plain::pawns,
        Plain::non_pawns;
    using Plain::leapers_to, Plain::snipers_to, Plain::castled_squares;
    using Plain::state, Plain::side_to_move, Plain::key, Plain::in_check, Plain::phase,
        Plain::likely_key_after;

    [[nodiscard]] const GeneralTables& tables() const { return static_cast<const GeneralTables&>(*tables_); }
    [[nodiscard]] const Extras& extras() const { return extras_; }
    [[nodiscard]] Occupant occupant(Square square) const { return occupants_[square]; }
    [[nodiscard]] int in_hand(Color color, PieceType type) const {
        return extras_.hands[make_piece(color, type)];
    }
    [[nodiscard]] bool holds_any() const { return extras_.hands != decltype(extras_.hands){}; }

    /// The side's pieces of that type on the board, or all of its pieces for PieceType::None.
    [[nodiscard]] Bits pieces_or_all(Color color, PieceType type) const {
        return type == PieceType::None ? of_color(color) : pieces(color, type);
    }
    /// Counts those pieces together with the ones in hand.
    [[nodiscard]] int count_with_hand(Color color, PieceType type) const;

    /// For the evaluation: the king's square, or without a king that of the side's only royal piece.
    [[nodiscard]] Square king(Color color) const { return kings_[color]; }
    [[nodiscard]] bool has_king(Color color) const { return kings_[color] != Square::None; }
    [[nodiscard]] Bits king_attacks(Color color) const {
        const Bits royal = pieces(color, tables_->king);
        return royal.any() ? tables().attacks(at(royal.lowest()), royal.lowest(), occupied()) : Bits();
    }

    /// The pieces of extinctionPseudoRoyal that are few enough to be subject to check.
    [[nodiscard]] Bits pseudo_royals(Color color) const;

    /// The pieces that dupleCheck forbids to be attacked all at once.
    [[nodiscard]] Bits duple_royals(Color color) const;

    /// The pieces of `by` that would attack `square` if the pieces in the way were `blockers`.
    [[nodiscard]] Bits attackers(Square square, Color by, Bits blockers) const;
    [[nodiscard]] Bits trailing_attackers(Square square, Color by, Bits blockers) const;
    [[nodiscard]] bool is_attacked(Square square, Color by, Bits blockers) const {
        return (attackers(square, by, blockers) & blockers).any();
    }

    /// The pieces that could capture en passant on `square`, whether or not that would be legal.
    [[nodiscard]] Bits en_passant_takers(Square square) const;

    [[nodiscard]] std::uint64_t pawn_key() const;

    /// How far back to look for a repetition. With drops a capture is reversible, so only cost limits it.
    [[nodiscard]] int repeatable_plies() const {
        constexpr int kLongestCycleSought = 64;
        return tables_->rules.drops.captures_to_hand ? kLongestCycleSought : state_.halfmove_clock;
    }

    /// The piece that moves. For a drop, it is the piece as it is put down.
    [[nodiscard]] Piece mover(Move move) const {
        if (!move.drops()) return board_[move.from()];
        const Piece held = make_piece(side_to_move_, move.becomes());
        return move.kind() == MoveKind::Drop
                   ? held
                   : make_piece(side_to_move_, tables().extras_of(held).promoted_form);
    }
    [[nodiscard]] Square taken_on(Move move) const {
        return move.kind() == MoveKind::EnPassant ? extras_.passer : move.to();
    }
    [[nodiscard]] PieceType victim(Move move) const {
        return move.kind() == MoveKind::Castling ? PieceType::None : type_of(board_[taken_on(move)]);
    }
    [[nodiscard]] bool is_capture(Move move) const { return victim(move) != PieceType::None; }

    /// A promotion counts as quiet in a game whose pieces can demote again.
    [[nodiscard]] bool is_noisy(Move move) const {
        return is_capture(move) || (move.promotes() && !tables_->rules.demotion);
    }
    [[nodiscard]] bool checks_directly(Move move) const {
        return has_king(!side_to_move_) &&
               tables()
                   .attacks(mover(move), move.to(), occupied() & ~Bits(move.from()))
                   .has(king(!side_to_move_));
    }

    [[nodiscard]] Outcome outcome_without_moves() const;

    /// The move must be legal.
    State play(Move move);
    void take_back(Move move, const State& before);

    /// The side to move must not be in check.
    State make_null_move();
    void undo_null_move(const State& before);

private:
    // general_setup.cpp
    void place_all(const Setup& setup);
    void check_kings() const;
    void check_room_for_moves() const;
    void set_en_passant(const std::vector<Coord>& squares);

    // general_position.cpp
    void place(Occupant occupant, Square square);
    Occupant remove(Square square);
    void toggle_keys(Occupant occupant, Square square);
    void add_to_hand(Piece piece, int count);
    void set_checks_left(Color color, int count);
    [[nodiscard]] PieceType form_in_hand(Occupant captured) const;
    [[nodiscard]] Occupant after_move(Occupant occupant, Move move) const;
    [[nodiscard]] bool makes_progress(Piece piece, Move move) const;
    void move_piece(Move move);
    void update_castling_rights(Move move);
    void offer_en_passant(Bits passed, Square passer);
    void toggle_en_passant_key();
    void switch_side();
    void find_checks();
    void find_kings();

    Extras extras_;
    BySquare<Bits, Occupant> occupants_{};
};

}  // namespace fairylab
