// The moves that are forced, and those that are not simply a piece's own.
#include "engine/board/movegen.hpp"
#include "engine/board/royal_guard.hpp"
#include "engine/board/walls.hpp"

namespace fairylab {
namespace {

constexpr MoveSorts kEverySort{true, true, true};

template <class Bits>
class SpecialMoves {
public:
    SpecialMoves(const Position<Bits>& position, MoveList& moves)
        : position_(position),
          tables_(position.tables()),
          rules_(position.rules()),
          us_(position.side_to_move()),
          moves_(moves),
          first_(moves.size()) {}

    void add_legal(MoveSorts sorts, Bits squares) {
        if (position_.is_mid_turn())
            return add_walls(sorts.others ? squares & position_.state().wall_choices : Bits());
        if (rules_.must_capture) {
            add_unforced({true, false, false}, ~Bits());
            if (has_added()) return keep_only(sorts.captures ? squares : Bits());
            sorts.captures = false;
        }
        if ((position_.held_types(us_) & tables_.forced_drops).any()) {
            generate_ordinary(position_, {false, false, true}, position_.vacant(), moves_);
            if (has_added()) return keep_only(sorts.others ? squares : Bits());
        }
        add_unforced(sorts, squares);
        if (sorts.others && rules_.may_ever_pass(us_)) add_pass(squares);
    }

private:
    [[nodiscard]] bool has_added() const { return moves_.size() > first_; }

    void keep_only(Bits squares) {
        if (squares != ~Bits())
            moves_.remove_if(first_, [&](Move move) { return !squares.has(move.from()); });
    }

    void add_if_legal(Move move) {
        if (keeps_check_rules(position_, move)) moves_.push_back(move);
    }

    void add_walls(Bits squares) {
        for (const Square square : squares) moves_.push_back(wall_on(square));
    }

    void add_unforced(MoveSorts sorts, Bits squares) {
        generate_ordinary(position_, sorts, squares, moves_);
        if (rules_.sittuyin_promotion && sorts.promotions) add_sittuyin_promotions(squares);
        if (rules_.cambodian_moves && sorts.others) add_first_leaps(squares & position_.state().gates);
        if (rules_.seirawan_gating && (position_.state().gates & position_.of_color(us_)).any())
            add_gatings();
        if (rules_.walls.follow_moves()) {
            moves_.remove_if(first_, [&](Move move) { return wall_squares(position_, move).empty(); });
        } else if (rules_.walls.exist() && sorts.others) {
            add_walls(squares & wall_squares(position_));
        }
    }

    /// A pawn promotes where it stands, or with a step of the new piece, which may then attack no enemy.
    void add_sittuyin_promotions(Bits squares) {
        Bits pawns = position_.pieces(us_, tables_.chess_pawn);
        if (several(pawns)) pawns &= tables_.promotion_region[us_];
        for (const Square from : pawns& squares) {
            const Bits others = position_.occupied() ^ Bits(from);
            for (const Promotion promotion : tables_.of(position_.at(from)).promotions) {
                const Piece piece = make_piece(us_, promotion.becomes);
                if (promotion.kind != MoveKind::Promotion ||
                    position_.pieces(us_, promotion.becomes).count() >= promotion.limit)
                    continue;
                for (const Square to :
                     (position_.attacks(piece, from, others) & position_.vacant()) | Bits(from)) {
                    if ((position_.attacks(piece, to, others) & position_.of_color(!us_)).empty())
                        add_if_legal({from, to, MoveKind::Promotion, promotion.becomes});
                }
            }
        }
    }

    /// The king jumps as a knight to the next rank, unless it is in check. The fers jumps two squares
    /// forward.
    void add_first_leaps(Bits unmoved) {
        const auto ahead = [&](Bits squares) { return tables_.stepped(squares, 0, sign(us_)); };
        const auto add_leaps = [&](Square from, Bits targets) {
            const Bits usual =
                position_.targets(tables_.of(position_.at(from)).quiet, from, position_.occupied());
            for (const Square to : targets& position_.vacant() & ~usual) add_if_legal({from, to});
        };
        for (const Square from :
             position_.in_check() ? Bits() : unmoved& position_.pieces(us_, tables_.king)) {
            for (const int side : {-1, 1})
                add_leaps(from, tables_.stepped(tables_.stepped(ahead(Bits(from)), side, 0), side, 0));
        }
        for (const Square from : unmoved& position_.pieces(us_, tables_.fers))
            add_leaps(from, ahead(ahead(Bits(from))));
    }

    /// Adds the twins of the moves so far that also bring in a piece, on a square that the move clears.
    void add_gatings() {
        const std::size_t end = moves_.size();
        for (std::size_t i = first_; i < end; ++i) {
            const Move move = moves_[i];
            if (move.kind() > MoveKind::Castling || move.kind() == MoveKind::EnPassant) continue;
            Bits cleared(move.from());
            if (move.kind() == MoveKind::Castling) {
                const auto [king_to, partner_to] = position_.castled_squares(move);
                cleared = (cleared | Bits(move.to())) & ~Bits(king_to) & ~Bits(partner_to);
            }
            for (const Square gate : cleared& position_.state().gates) {
                for (const PieceType type : position_.held_types(us_)) {
                    if (tables_.of(make_piece(us_, type)).drop_squares.has(gate))
                        add_if_legal(
                            Move(move.from(), move.to(), move.kind(), type).with_second_square(gate));
                }
            }
        }
    }

    void add_pass(Bits squares) {
        if (position_.of_color(us_).empty()) return;
        const Square anchor = position_.anchor_of(MoveKind::Pass);
        if (!squares.has(anchor)) return;
        if (rules_.passes_when_stuck[us_] && !position_.king_is_checked()) {
            if (has_added()) return;
            add_unforced(kEverySort, ~Bits());
            if (has_added()) return keep_only({});
        }
        add_if_legal({anchor, anchor, MoveKind::Pass});
    }

    const Position<Bits>& position_;
    const Tables<Bits>& tables_;
    const Rules& rules_;
    const Color us_;
    MoveList& moves_;
    const std::size_t first_;
};

}  // namespace

template <class Bits>
void generate_special(const Position<Bits>& position, MoveSorts sorts, Bits squares, MoveList& moves) {
    SpecialMoves(position, moves).add_legal(sorts, squares);
}

template void generate_special(const Position<Bitboard64>&, MoveSorts, Bitboard64, MoveList&);
template void generate_special(const Position<Bitboard128>&, MoveSorts, Bitboard128, MoveList&);

}  // namespace fairylab
