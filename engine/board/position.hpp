#pragma once

#include <algorithm>

#include "engine/board/outcome.hpp"
#include "engine/board/tables.hpp"

namespace fairylab {

inline constexpr int kFullPhase = 128;

/// A playable position of a plain game (see is_plain). It uses make/unmake: with a bitboard for each
/// of up to 26 types and their families, copy-make would cost more.
template <class Squares>
class Position {
public:
    using Bits = Squares;
    using Compiled = Tables<Bits>;
    static constexpr bool kGeneral = false;

    /// What a move changes besides the pieces. `play` returns the old state, and `take_back` restores it.
    struct State {
        Bits checkers;
        Bits pinned;  ///< the pinned pieces of the side to move
        Bits pinners;
        Bits castling_partners;  ///< the rooks that still have a castling right
        std::uint64_t key = 0;
        std::uint64_t pawn_key = 0;
        ByColor<std::uint64_t> non_pawn_keys{};  ///< these include the king
        int halfmove_clock = 0;
        std::int16_t phase = 0;
        /// Set only if the capture is legal, so that the key does not hide a repetition.
        Square en_passant = Square::None;
        Piece captured = Piece::None;
        Piece moved = Piece::None;
    };

    /// Refuses a setup that cannot be played from. The tables must outlive the position.
    Position(const Tables<Bits>& tables, const Setup& setup);

    /// Leaves out the move number and the origins of promoted pieces, which only Game knows.
    [[nodiscard]] Setup setup() const;

    [[nodiscard]] const Tables<Bits>& tables() const { return *tables_; }
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] Color side_to_move() const { return side_to_move_; }
    [[nodiscard]] std::uint64_t key() const { return state_.key; }
    [[nodiscard]] bool in_check() const { return state_.checkers.any(); }

    [[nodiscard]] Piece at(Square square) const { return board_[square]; }
    [[nodiscard]] Square king(Color color) const { return kings_[color]; }
    [[nodiscard]] static constexpr bool has_king(Color /*color*/) { return true; }
    [[nodiscard]] Bits king_attacks(Color color) const { return tables_->king_steps(kings_[color]); }
    [[nodiscard]] Bits occupied() const { return colors_[Color::White] | colors_[Color::Black]; }
    [[nodiscard]] Bits of_color(Color color) const { return colors_[color]; }
    [[nodiscard]] Bits of_type(PieceType type) const { return types_[type]; }
    [[nodiscard]] Bits pieces(Color color, PieceType type) const { return colors_[color] & types_[type]; }
    [[nodiscard]] Bits pawns() const { return types_[tables_->pawn_like]; }
    [[nodiscard]] Bits non_pawns(Color color) const {
        return colors_[color] & ~pawns() & ~types_[tables_->king];
    }

    /// The game phase: kFullPhase with all the starting non-pawns, down to 0 with none.
    [[nodiscard]] int phase() const {
        return std::min(kFullPhase, state_.phase * kFullPhase / tables_->opening_phase);
    }

    /// The hash key of the pawns and the kings.
    [[nodiscard]] std::uint64_t pawn_key() const {
        std::uint64_t key = state_.pawn_key;
        for (const Color color : kColors)
            key ^= tables_->piece_keys[make_piece(color, tables_->king)][kings_[color]];
        return key;
    }

    /// How many plies back to look for a repetition.
    [[nodiscard]] int repeatable_plies() const { return state_.halfmove_clock; }

    [[nodiscard]] Piece mover(Move move) const { return board_[move.from()]; }

    /// The square of the piece that the move captures, if it captures one.
    [[nodiscard]] Square taken_on(Move move) const {
        return move.kind() == MoveKind::EnPassant ? move.to() - forward<Bits>(side_to_move_) : move.to();
    }

    /// The piece that `move` would take.
    [[nodiscard]] PieceType victim(Move move) const {
        if (move.kind() == MoveKind::EnPassant) return tables_->pawn_like;
        return move.kind() == MoveKind::Castling ? PieceType::None : type_of(board_[move.to()]);
    }
    [[nodiscard]] bool is_capture(Move move) const { return victim(move) != PieceType::None; }
    [[nodiscard]] bool is_noisy(Move move) const { return is_capture(move) || move.promotes(); }

    /// Whether the moved piece itself would attack the enemy king.
    [[nodiscard]] bool checks_directly(Move move) const {
        const Square target = kings_[!side_to_move_];
        const Reach<Bits>& reach = tables_->of(board_[move.from()]).captures.from[move.to()];
        return reach.leaps.has(target) ||
               (reach.slides.has(target) &&
                (tables_->between[target][move.to()] & occupied() & ~Bits(move.from())).empty());
    }

    /// The pieces of `by` that leap to `square`.
    [[nodiscard]] Bits leapers_to(Square square, Color by) const {
        return members_reaching(tables_->leap_families, leap_families_, square, by);
    }
    /// The pieces of `by` that would slide to `square` if nothing stood between.
    [[nodiscard]] Bits snipers_to(Square square, Color by) const {
        return members_reaching(tables_->slide_families, slide_families_, square, by);
    }
    /// Only pieces on `occupied` attack or block.
    [[nodiscard]] bool is_attacked(Square square, Color by, Bits occupied) const {
        if ((leapers_to(square, by) & occupied).any()) return true;
        for (const Square sniper : snipers_to(square, by) & occupied) {
            if ((tables_->between[square][sniper] & occupied).empty()) return true;
        }
        return false;
    }

    /// The outcome if the side to move has no legal move.
    [[nodiscard]] Outcome outcome_without_moves() const {
        if (in_check()) return {win_for(!side_to_move_), Ending::Checkmate};
        return {result_of(tables_->rules.stalemate, side_to_move_), Ending::Stalemate};
    }

    /// The pawns that can legally capture en passant on `square`.
    [[nodiscard]] Bits en_passant_takers(Square square) const;

    /// Where the king and its partner end up.
    [[nodiscard]] std::pair<Square, Square> castled_squares(Move castling) const {
        const bool kingside = castling.to() > castling.from();
        const int file = kingside ? tables_->rules.kingside_file : tables_->rules.queenside_file;
        const Square king_to = square_at<Bits>({file, coord_of<Bits>(castling.from()).rank});
        return {king_to, king_to + (kingside ? -1 : 1)};
    }

    /// The key after the move, unless the move is special or changes a right. It is meant for prefetching.
    [[nodiscard]] std::uint64_t likely_key_after(Move move) const {
        const auto& keys = tables_->piece_keys;
        const Piece piece = board_[move.from()];
        return state_.key ^ tables_->black_key ^ keys[piece][move.from()] ^ keys[piece][move.to()] ^
               keys[board_[move.to()]][move.to()];
    }

    /// The move must be legal.
    State play(Move move);
    void take_back(Move move, const State& before);

    /// The side to move must not be in check.
    State make_null_move();
    void undo_null_move(const State& before) {
        side_to_move_ = !side_to_move_;
        state_ = before;
    }

private:
    /// GeneralPosition keeps its pieces in a Position, and adds rules of its own.
    friend class GeneralPosition;
    explicit Position(const Tables<Bits>& tables, Color side_to_move)
        : tables_(&tables), side_to_move_(side_to_move) {
        board_.fill(Piece::None);
    }

    using FamilyMembers = std::array<Bits, kMaxPieceTypes + 1>;

    [[nodiscard]] Bits members_reaching(const std::vector<Family<Bits>>& families,
                                        const FamilyMembers& members, Square square, Color by) const {
        Bits found;
        const Bits* member = members.data();
        for (const Family<Bits>& family : families) found |= family.origins[by][square] & *member++;
        return found & colors_[by];
    }

    void toggle(Piece piece, Bits squares) {
        const TypeTraits traits = tables_->traits[type_of(piece)];
        colors_[color_of(piece)] ^= squares;
        types_[type_of(piece)] ^= squares;
        leap_families_[traits.leap_family] ^= squares;
        slide_families_[traits.slide_family] ^= squares;
    }
    void put(Piece piece, Square square) {
        toggle(piece, Bits(square));
        board_[square] = piece;
    }
    void lift(Piece piece, Square square) {
        toggle(piece, Bits(square));
        board_[square] = Piece::None;
    }
    void slide(Piece piece, Square from, Square to) {
        toggle(piece, Bits(from) ^ Bits(to));
        board_[from] = Piece::None;
        board_[to] = piece;
    }
    void toggle_key(Piece piece, Square square) {
        const std::uint64_t key = tables_->piece_keys[piece][square];
        const std::uint64_t if_pawn = key & -static_cast<std::uint64_t>(type_of(piece) == tables_->pawn_like);
        state_.key ^= key;
        state_.pawn_key ^= if_pawn;
        state_.non_pawn_keys[color_of(piece)] ^= key ^ if_pawn;
    }
    void add_phase(Piece piece, int count) {
        state_.phase =
            static_cast<std::int16_t>(state_.phase + count * tables_->traits[type_of(piece)].phase);
    }

    void castle(Move move);
    void uncastle(Move move);
    void drop_castling_rights(Bits partners);
    void offer_en_passant(Square square);
    void switch_side();
    void find_checks_and_pins();
    void place_pieces(const Setup& setup);
    void check_en_passant(const std::vector<Coord>& squares) const;

    const Tables<Bits>* tables_;
    Color side_to_move_;
    ByColor<Square> kings_{};
    State state_;
    ByColor<Bits> colors_{};
    BySquare<Bits, Piece> board_{};
    ByType<Bits> types_{};
    FamilyMembers leap_families_{};
    FamilyMembers slide_families_{};
};

}  // namespace fairylab
