#pragma once

#include "engine/board/general_tables.hpp"
#include "engine/board/position.hpp"

namespace fairylab {

/// A playable position of any game. It answers to the same names as Position, so that one search and one
/// evaluation serve both; it assumes no king, and finds no pins.
class GeneralPosition : private Position<Bitboard128> {
    using Plain = Position<Bitboard128>;

public:
    using Bits = Bitboard128;
    using Compiled = GeneralTables;
    static constexpr bool kGeneral = true;

    /// What only the general rules keep.
    struct Extras {
        Bits passed;                   ///< where an en passant capture is legal
        Square passer = Square::None;  ///< and what it would take
        ByColor<Square> castling_kings{{Square::None, Square::None}};
        ByColor<std::uint8_t> checks_left{};
        ByPiece<std::uint8_t> hands{};
        bool king_checked = false;  ///< and not just a piece that stands in for one
        bool dropped = false;       ///< the last move was a drop
        Occupant moved;
        Occupant captured;
    };

    struct State {
        Plain::State plain;
        Extras extras;
    };

    GeneralPosition(const GeneralTables& tables, const Setup& setup);

    /// Without the move number, which is the game's to know.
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

    /// On the board. As in the next, PieceType::None stands for every type.
    [[nodiscard]] Bits men(Color color, PieceType type) const {
        return type == PieceType::None ? of_color(color) : pieces(color, type);
    }
    [[nodiscard]] int count_with_hand(Color color, PieceType type) const;

    /// For the evaluation: the king, or else the side's one royal piece.
    [[nodiscard]] Square king(Color color) const { return kings_[color]; }
    [[nodiscard]] bool has_king(Color color) const { return kings_[color] != Square::None; }
    [[nodiscard]] Bits king_attacks(Color color) const {
        const Bits royal = pieces(color, tables_->king);
        return royal.any() ? tables().attacks(at(royal.lowest()), royal.lowest(), occupied()) : Bits();
    }

    /// The pieces of extinctionPseudoRoyal that are few enough to be guarded as a king is.
    [[nodiscard]] Bits pseudo_royals(Color color) const;

    /// Those that dupleCheck forbids to be attacked all at once.
    [[nodiscard]] Bits duple_royals(Color color) const;

    /// The pieces of `by` that would attack `square` if the pieces in the way were `blockers`.
    [[nodiscard]] Bits attackers(Square square, Color by, Bits blockers) const;
    [[nodiscard]] Bits trailing_attackers(Square square, Color by, Bits blockers) const;
    [[nodiscard]] bool is_attacked(Square square, Color by, Bits blockers) const {
        return (attackers(square, by, blockers) & blockers).any();
    }

    /// Whether or not the capture would be legal.
    [[nodiscard]] Bits en_passant_takers(Square square) const;

    [[nodiscard]] std::uint64_t pawn_key() const;

    /// A captured piece can come back, so there the limit is only one of cost.
    [[nodiscard]] int repeatable_plies() const {
        constexpr int kLongestCycleSought = 64;
        return tables_->rules.drops.captures_to_hand ? kLongestCycleSought : state_.halfmove_clock;
    }

    /// For a drop, the piece as it is put down.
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

    /// Where pieces demote too, turning over is no event.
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

    /// Gives the move away. The side to move must not be in check.
    State make_null_move();
    void undo_null_move(const State& before);

private:
    // general_setup.cpp
    void place_all(const Setup& setup);
    void check_kings() const;
    void check_room_for_moves() const;
    void set_en_passant(const std::vector<Coord>& squares);

    // general_position.cpp
    void place(Occupant man, Square square);
    Occupant remove(Square square);
    void toggle_keys(Occupant man, Square square);
    void add_to_hand(Piece piece, int count);
    void set_checks_left(Color color, int count);
    [[nodiscard]] PieceType form_in_hand(Occupant captured) const;
    [[nodiscard]] Occupant after_move(Occupant man, Move move) const;
    [[nodiscard]] bool makes_progress(Piece piece, Move move) const;
    void move_piece(Move move);
    void update_castling_rights(Move move);
    void offer_en_passant(Bits passed, Square passer);
    void toggle_en_passant_key();
    void hand_over();
    void find_checks();
    void find_kings();

    Extras extras_;
    BySquare<Bits, Occupant> occupants_{};
};

}  // namespace fairylab
