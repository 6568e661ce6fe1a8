#include "engine/board/movegen.hpp"

#include <algorithm>

namespace fairylab {
namespace {

/// Where a piece other than the king must land to answer the check, if there is one.
template <class Bits>
Bits evasion_mask(const Position<Bits>& position) {
    const Bits checkers = position.state().checkers;
    if (checkers.empty()) return ~Bits();
    if (several(checkers)) return {};
    const Square king = position.king(position.side_to_move());
    const Square checker = checkers.lowest();
    // A leap along a line, such as the dabbaba's, cannot be blocked.
    if (position.tables().of(position.at(checker)).captures.from[checker].leaps.has(king)) return checkers;
    return checkers | position.tables().between[king][checker];
}

/// Where a pin lets the piece go: between its king and the pinner, or onto the pinner.
template <class Bits>
Bits pin_mask(const Position<Bits>& position, Square from) {
    const Square king = position.king(position.side_to_move());
    for (const Square pinner : position.state().pinners) {
        const Bits segment = position.tables().between[king][pinner];
        if (segment.has(from)) return segment | Bits(pinner);
    }
    return ~Bits();
}

template <MoveSet Set, Color Us, class Bits>
class Generator {
public:
    Generator(const Position<Bits>& position, Move* out)
        : position_(position),
          tables_(position.tables()),
          out_(out),
          occupied_(position.occupied()),
          enemies_(position.of_color(!Us)),
          evasions_(evasion_mask(position)) {}

    /// Writes the moves of those of our pieces that stand on `movers`, and returns their end.
    Move* add_moves_of(Bits movers) {
        if (evasions_.any()) {
            if (tables_.pawn_like != PieceType::None) add_pawns(movers & position_.pawns());
            for (const PieceType type : tables_.non_pawns)
                add_non_pawns(type, movers & position_.of_type(type));
        }
        if (const Square target = position_.state().en_passant; kNoisy && target != Square::None) {
            for (const Square from : movers& position_.en_passant_takers(target)) {
                add({from, target, MoveKind::EnPassant});
            }
        }
        if (movers.has(position_.king(Us))) add_king();
        return out_;
    }

private:
    static constexpr bool kNoisy = Set != MoveSet::Quiet;
    static constexpr bool kQuiet = Set != MoveSet::Noisy;
    static constexpr int kForward = forward<Bits>(Us);

    void add(Move move) { *out_++ = move; }

    /// The squares on which a move that does not promote belongs to the set.
    [[nodiscard]] Bits wanted() const {
        return (kNoisy ? enemies_ : Bits()) | (kQuiet ? ~occupied_ : Bits());
    }

    [[nodiscard]] Bits targets(const PieceTables<Bits>& piece, Square from, bool with_quiet) const {
        const Bits attacked = tables_.targets(piece.captures, from, occupied_);
        if (!piece.divergent) return attacked & ~position_.of_color(Us);
        return (attacked & enemies_) |
               (with_quiet ? tables_.targets(piece.quiet, from, occupied_) & ~occupied_ : Bits());
    }

    void add_restricted(const PieceTables<Bits>& piece, Square from, Bits reached, MoveKind kind) {
        const Bits promoting = reached & piece.promoting(from);
        if constexpr (kNoisy) {
            for (const Square to : promoting) {
                for (const auto [how, becomes] : piece.promotions) add({from, to, how, becomes});
            }
        }
        if (piece.must_promote) reached ^= promoting;
        for (const Square to : reached& piece.may_stop& wanted()) add({from, to, kind});
    }

    void add_non_pawns(PieceType type, Bits non_pawns) {
        const PieceTables<Bits>& piece = tables_.of(make_piece(Us, type));
        const Bits pinned = position_.state().pinned;
        for (const Square from : non_pawns) {
            Bits reached = targets(piece, from, kQuiet || piece.restricted) & evasions_;
            if (pinned.any()) reached &= pin_mask(position_, from);
            if (piece.restricted) {
                add_restricted(piece, from, reached, MoveKind::Normal);
            } else {
                for (const Square to : reached& wanted()) add({from, to});
            }
        }
    }

    void add_shifted(Bits reached, int offset, MoveKind kind = MoveKind::Normal) {
        for (const Square to : reached& evasions_) add({to - offset, to, kind});
    }

    [[nodiscard]] Bits pushed(Bits pawns) const { return tables_.template advanced<Us>(pawns) & ~occupied_; }
    [[nodiscard]] Bits pushed_twice(Bits pawns) const {
        return pushed(pushed(pawns & tables_.double_step_region[Us]));
    }

    void add_pawns(Bits pawns) {
        const Bits plain = pawns & tables_.plain_pawn_squares[Us] & ~position_.state().pinned;
        const Bits ahead = tables_.template advanced<Us>(plain) & wanted();
        add_shifted(tables_.pawn_takes_ahead ? ahead : ahead & ~occupied_, kForward);
        if constexpr (kQuiet) add_shifted(pushed_twice(plain), 2 * kForward, MoveKind::DoubleStep);
        if (kNoisy && tables_.pawn_takes_diagonally) {
            add_shifted(tables_.template advanced<Us, -1>(plain) & enemies_, kForward - 1);
            add_shifted(tables_.template advanced<Us, 1>(plain) & enemies_, kForward + 1);
        }
        const PieceTables<Bits>& pawn = tables_.of(make_piece(Us, tables_.pawn_like));
        for (const Square from : pawns ^ plain) {
            const Bits allowed = evasions_ & pin_mask(position_, from);
            add_restricted(pawn, from, targets(pawn, from, true) & allowed, MoveKind::Normal);
            add_restricted(pawn, from, pushed_twice(Bits(from)) & allowed, MoveKind::DoubleStep);
        }
    }

    void add_king() {
        const Square from = position_.king(Us);
        const Bits without_king = occupied_ ^ Bits(from);
        for (const Square to : tables_.king_steps(from) & wanted()) {
            if (!position_.is_attacked(to, !Us, without_king)) add({from, to});
        }
        if (!kQuiet || position_.in_check()) return;
        for (const Square partner : position_.state().castling_partners& position_.of_color(Us)) {
            if (const Move move(from, partner, MoveKind::Castling); can_castle(move)) add(move);
        }
    }

    [[nodiscard]] bool can_castle(Move move) const {
        const auto [king_to, partner_to] = position_.castled_squares(move);
        const Bits others = occupied_ ^ Bits(move.from()) ^ Bits(move.to());
        const Bits crossed = tables_.between[move.from()][king_to];
        const Bits needed =
            crossed | Bits(king_to) | tables_.between[move.to()][partner_to] | Bits(partner_to);
        if ((needed & others).any()) return false;
        for (const Square square : crossed) {
            if (position_.is_attacked(square, !Us, occupied_)) return false;
        }
        // The partner may have been shielding the king's new square.
        return !position_.is_attacked(king_to, !Us, occupied_ ^ Bits(move.to()));
    }

    const Position<Bits>& position_;
    const Tables<Bits>& tables_;
    Move* out_;
    const Bits occupied_;
    const Bits enemies_;
    const Bits evasions_;
};

template <MoveSet Set, class Bits>
[[gnu::flatten]] void generate_for(const Position<Bits>& position, Bits movers, MoveList& moves) {
    if (position.side_to_move() == Color::White) {
        moves.grow_to(Generator<Set, Color::White, Bits>(position, moves.end()).add_moves_of(movers));
    } else {
        moves.grow_to(Generator<Set, Color::Black, Bits>(position, moves.end()).add_moves_of(movers));
    }
}

}  // namespace

template <MoveSet Set, class Bits>
void generate(const Position<Bits>& position, MoveList& moves) {
    generate_for<Set>(position, position.of_color(position.side_to_move()), moves);
}

template <class Bits>
bool is_legal(const Position<Bits>& position, Move move) {
    const Color us = position.side_to_move();
    const Square from = move.from();
    const Square to = move.to();
    if (!move || !position.of_color(us).has(from)) return false;
    if (move.kind() != MoveKind::Normal) {
        MoveList moves;
        generate_for<MoveSet::All>(position, Bits(from), moves);
        return std::ranges::find(moves, move) != moves.end();
    }

    const PieceTables<Bits>& piece = position.tables().of(position.at(from));
    const Bits occupied = position.occupied();
    const Reach<Bits>& reach = (occupied.has(to) ? piece.captures : piece.quiet).from[from];
    const bool open = (position.tables().between[from][to] & occupied).empty();
    Bits allowed = (open ? reach.all() : reach.leaps) & ~position.of_color(us) & piece.may_stop;
    if (from == position.king(us))
        return allowed.has(to) && !position.is_attacked(to, !us, occupied ^ Bits(from));
    if (piece.must_promote) allowed &= ~piece.promoting(from);
    return (allowed & evasion_mask(position) & pin_mask(position, from)).has(to);
}

template <class Board>
std::uint64_t perft(Board& position, int depth) {
    if (depth == 0) return 1;
    MoveList moves;
    generate<MoveSet::All>(position, moves);
    if (depth == 1) return moves.size();
    std::uint64_t leaves = 0;
    for (const Move move : moves) {
        const auto before = position.play(move);
        leaves += perft(position, depth - 1);
        position.take_back(move, before);
    }
    return leaves;
}

template void generate<MoveSet::Noisy>(const Position<Bitboard64>&, MoveList&);
template void generate<MoveSet::Quiet>(const Position<Bitboard64>&, MoveList&);
template void generate<MoveSet::All>(const Position<Bitboard64>&, MoveList&);
template void generate<MoveSet::Noisy>(const Position<Bitboard128>&, MoveList&);
template void generate<MoveSet::Quiet>(const Position<Bitboard128>&, MoveList&);
template void generate<MoveSet::All>(const Position<Bitboard128>&, MoveList&);
template bool is_legal(const Position<Bitboard64>&, Move);
template bool is_legal(const Position<Bitboard128>&, Move);
template std::uint64_t perft(Position<Bitboard64>&, int);
template std::uint64_t perft(Position<Bitboard128>&, int);
template std::uint64_t perft(GeneralPosition&, int);

}  // namespace fairylab
