#include "engine/board/position.hpp"

#include "support/error.hpp"

namespace fairylab {

template <class Squares>
Position<Squares>::Position(const Tables<Bits>& tables, const Setup& setup)
    : Position(tables, setup.side_to_move) {
    place_pieces(setup);
    if (is_attacked(kings_[!side_to_move_], side_to_move_, occupied())) {
        refuse("{} is in check, but it is {}'s move", name_of(!side_to_move_), name_of(side_to_move_));
    }
    if (side_to_move_ == Color::Black) state_.key ^= tables.black_key;
    for (const Coord partner : setup.castling_partners) {
        state_.castling_partners |= Bits(square_at<Bits>(partner));
        state_.key ^= tables.castling_keys[square_at<Bits>(partner)];
    }
    if (!setup.en_passant.empty()) {
        check_en_passant(setup.en_passant);
        offer_en_passant(square_at<Bits>(setup.en_passant.front()));
    }
    state_.halfmove_clock = setup.halfmove_clock;
    find_checks_and_pins();
}

template <class Squares>
void Position<Squares>::place_pieces(const Setup& setup) {
    ByColor<int> most_moves{};
    for (const Square square : tables_->board) {
        const Piece piece = setup[coord_of<Bits>(square)].piece;
        if (piece == Piece::None) continue;
        const PieceTables<Bits>& rule = tables_->of(piece);
        const bool stuck = rule.promotion_zone.has(square) && rule.quiet.from[square].all().empty();
        if (stuck && (rule.must_promote || !rule.may_stop.has(square))) {
            refuse("the {} on {} would have had to promote", tables_->rules.piece(type_of(piece)).name,
                   coord_of<Bits>(square).name());
        }
        put(piece, square);
        toggle_key(piece, square);
        add_phase(piece, 1);
        most_moves[color_of(piece)] += tables_->most_moves[type_of(piece)];
    }
    for (const Color color : kColors) {
        const Bits kings = pieces(color, tables_->king);
        if (kings.empty()) refuse("{} has no king", name_of(color));
        if (several(kings)) refuse("{} has {} kings", name_of(color), kings.count());
        if (most_moves[color] > MoveList::kCapacity) {
            refuse("{}'s pieces could have more than the limit of {} moves", name_of(color),
                   MoveList::kCapacity);
        }
        kings_[color] = kings.lowest();
    }
}

template <class Squares>
void Position<Squares>::check_en_passant(const std::vector<Coord>& squares) const {
    const Coord target = squares.back();
    const Color mover = !side_to_move_;
    const Coord from{target.file, target.rank - sign(mover)};
    const Coord to{target.file, target.rank + sign(mover)};
    const bool possible = squares.size() == 1 && tables_->rules.contains(from) &&
                          tables_->rules.contains(to) &&
                          tables_->double_step_region[mover].has(square_at<Bits>(from)) &&
                          pieces(mover, tables_->pawn_like).has(square_at<Bits>(to)) &&
                          !occupied().has(square_at<Bits>(from)) && !occupied().has(square_at<Bits>(target));
    if (!possible) refuse("no pawn can just have passed the en passant square {}", target.name());
}

template <class Squares>
Setup Position<Squares>::setup() const {
    Setup setup;
    for (const Square square : occupied()) setup[coord_of<Bits>(square)].piece = board_[square];
    setup.side_to_move = side_to_move_;
    for (const Square partner : state_.castling_partners)
        setup.castling_partners.push_back(coord_of<Bits>(partner));
    if (state_.en_passant != Square::None) setup.en_passant = {coord_of<Bits>(state_.en_passant)};
    setup.halfmove_clock = state_.halfmove_clock;
    return setup;
}

template <class Squares>
auto Position<Squares>::en_passant_takers(Square square) const -> Bits {
    const Color us = side_to_move_;
    const Bits beside = tables_->of(make_piece(!us, tables_->pawn_like)).captures.from[square].leaps;
    Bits takers;
    for (const Square from : beside& pieces(us, tables_->pawn_like)) {
        // Two pawns leave one rank at once, which the pin masks do not cover.
        const Bits after = occupied() ^ Bits(from) ^ Bits(square) ^ Bits(square - forward<Bits>(us));
        if (!is_attacked(kings_[us], !us, after)) takers |= Bits(from);
    }
    return takers;
}

template <class Squares>
void Position<Squares>::offer_en_passant(Square square) {
    if (en_passant_takers(square).empty()) return;
    state_.en_passant = square;
    state_.key ^= tables_->en_passant_keys[square];
}

template <class Squares>
void Position<Squares>::drop_castling_rights(Bits partners) {
    for (const Square partner : state_.castling_partners& partners)
        state_.key ^= tables_->castling_keys[partner];
    state_.castling_partners &= ~partners;
}

template <class Squares>
void Position<Squares>::switch_side() {
    side_to_move_ = !side_to_move_;
    state_.key ^= tables_->black_key;
    if (state_.en_passant != Square::None) {
        state_.key ^= tables_->en_passant_keys[state_.en_passant];
        state_.en_passant = Square::None;
    }
}

template <class Squares>
void Position<Squares>::find_checks_and_pins() {
    const Color us = side_to_move_;
    const Square king = kings_[us];
    Bits checkers = leapers_to(king, !us);
    Bits pinned;
    Bits pinners;
    for (const Square sniper : snipers_to(king, !us)) {
        const Bits blockers = tables_->between[king][sniper] & occupied();
        if (blockers.empty()) {
            checkers |= Bits(sniper);
        } else if (!several(blockers) && (blockers & colors_[us]).any()) {
            pinned |= blockers;
            pinners |= Bits(sniper);
        }
    }
    state_.checkers = checkers;
    state_.pinned = pinned;
    state_.pinners = pinners;
}

template <class Squares>
void Position<Squares>::castle(Move move) {
    const auto [king_to, partner_to] = castled_squares(move);
    const Piece king = board_[move.from()];
    const Piece partner = board_[move.to()];
    // Either may land where the other stood.
    lift(partner, move.to());
    slide(king, move.from(), king_to);
    put(partner, partner_to);
    for (const Square square : {move.from(), king_to}) toggle_key(king, square);
    for (const Square square : {move.to(), partner_to}) toggle_key(partner, square);
    kings_[side_to_move_] = king_to;
}

template <class Squares>
void Position<Squares>::uncastle(Move move) {
    const auto [king_to, partner_to] = castled_squares(move);
    const Piece partner = board_[partner_to];
    lift(partner, partner_to);
    slide(board_[king_to], king_to, move.from());
    put(partner, move.to());
}

template <class Squares>
auto Position<Squares>::play(Move move) -> State {
    const State before = state_;
    const Color us = side_to_move_;
    const Square from = move.from();
    const Square to = move.to();
    const Piece piece = board_[from];
    const bool is_king = from == kings_[us];
    state_.moved = piece;
    state_.captured = Piece::None;
    ++state_.halfmove_clock;

    if (move.kind() == MoveKind::Castling) {
        castle(move);
    } else {
        const Square victim_square = taken_on(move);
        if (const Piece captured = board_[victim_square]; captured != Piece::None) {
            lift(captured, victim_square);
            toggle_key(captured, victim_square);
            add_phase(captured, -1);
            state_.captured = captured;
            state_.halfmove_clock = 0;
        }
        toggle_key(piece, from);
        if (move.promotes()) {
            const Piece promoted = make_piece(us, move.becomes());
            lift(piece, from);
            put(promoted, to);
            toggle_key(promoted, to);
            add_phase(piece, -1);
            add_phase(promoted, 1);
            state_.halfmove_clock = 0;
        } else {
            slide(piece, from, to);
            toggle_key(piece, to);
            const PieceTables<Bits>& rule = tables_->of(piece);
            if (rule.makes_progress && !rule.quiet.from[to].all().has(from)) state_.halfmove_clock = 0;
        }
        kings_[us] = is_king ? to : kings_[us];
    }
    if (state_.castling_partners.any())
        drop_castling_rights(Bits(to) | (is_king ? tables_->castling_rank[us] : Bits(from)));

    switch_side();
    if (move.kind() == MoveKind::DoubleStep) offer_en_passant(from + forward<Bits>(us));
    find_checks_and_pins();
    return before;
}

template <class Squares>
void Position<Squares>::take_back(Move move, const State& before) {
    const Color us = side_to_move_ = !side_to_move_;
    const Square to = move.to();
    if (move.kind() == MoveKind::Castling) {
        uncastle(move);
    } else if (move.promotes()) {
        lift(board_[to], to);
        put(state_.moved, move.from());
    } else {
        slide(state_.moved, to, move.from());
    }
    if (state_.captured != Piece::None) {
        put(state_.captured, taken_on(move));
    }
    kings_[us] = type_of(state_.moved) == tables_->king ? move.from() : kings_[us];
    state_ = before;
}

template <class Squares>
auto Position<Squares>::make_null_move() -> State {
    const State before = state_;
    state_.captured = Piece::None;
    switch_side();
    find_checks_and_pins();
    return before;
}

template class Position<Bitboard64>;
template class Position<Bitboard128>;

}  // namespace fairylab
