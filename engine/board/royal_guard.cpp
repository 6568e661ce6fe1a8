#include "engine/board/royal_guard.hpp"

namespace fairylab {

RoyalGuard::RoyalGuard(const GeneralPosition& position)
    : position_(position),
      tables_(position.tables()),
      us_(position.side_to_move()),
      king_(position.pieces(us_, tables_.king)),
      pseudo_royals_(position.pseudo_royals(us_)) {
    const Rules& rules = tables_.rules;
    if (rules.extinction.pseudo_royal || !rules.checking || !rules.drops.may_check) {
        check_squares_ = tables_.board;
    } else if (king_.any()) {
        check_squares_ = squares_bearing_on(king_.lowest());
    }
}

Bitboard128 RoyalGuard::squares_bearing_on(Square king) const {
    Bits squares = king_ | position_.state().checkers;
    for (const Square sniper : position_.snipers_to(king, !us_)) squares |= tables_.between[king][sniper];
    for (const PieceType type : tables_.trailing_types) {
        const Piece piece = make_piece(!us_, type);
        for (const Square from :
             position_.pieces(!us_, type) & tables_.extras_of(piece).trail_origins[king]) {
            for (const Trail<Bits>& trail : tables_.of(piece).captures.trails[index(from)]) {
                if (trail.landings.has(king)) squares |= trail.gate | trail.ray;
            }
        }
    }
    if (tables_.rules.flying_general) {
        for (const Square other : position_.pieces(!us_, tables_.king))
            squares |= tables_.between[king][other];
    }
    return squares;
}

auto RoyalGuard::after_move(Move move) const -> AfterMove {
    const Piece mover = position_.mover(move);
    if (move.kind() == MoveKind::Castling) {
        const auto [king_to, partner_to] = position_.castled_squares(move);
        const Bits others = position_.occupied() ^ Bits(move.from()) ^ Bits(move.to());
        return {others | Bits(king_to) | Bits(partner_to), position_.of_color(!us_), king_to, mover};
    }
    const Bits taken(position_.taken_on(move));
    return {(position_.occupied() & ~Bits(move.from()) & ~taken) | Bits(move.to()),
            position_.of_color(!us_) & ~taken, move.to(),
            move.promotes() ? make_piece(us_, move.becomes()) : mover};
}

bool RoyalGuard::keeps_check_rules(Move move) const {
    const Rules& rules = tables_.rules;
    const AfterMove after = after_move(move);
    if (move.kind() == MoveKind::Castling && !may_cross(move)) return false;
    if (king_.any() && !king_is_safe(king_.has(move.from()) ? after.landing : king_.lowest(), after))
        return false;
    if (rules.extinction.pseudo_royal && !pseudo_royals_are_safe(move, after)) return false;
    const bool may_check = rules.checking && (rules.drops.may_check || !move.drops());
    return may_check || !gives_check(move, after);
}

bool RoyalGuard::is_safe(Square square, const AfterMove& after) const {
    return (position_.attackers(square, !us_, after.occupied) & after.survivors).empty();
}

bool RoyalGuard::king_is_safe(Square square, const AfterMove& after) const {
    const bool faces =
        tables_.rules.flying_general &&
        (tables_.sliders.straight(square, after.occupied) & position_.pieces(!us_, tables_.king)).any();
    return !faces && is_safe(square, after);
}

/// Which pieces are royal is decided before the move, except that a drop or a promotion adds one.
bool RoyalGuard::pseudo_royals_are_safe(Move move, const AfterMove& after) const {
    const auto moved = [&](Bits squares) {
        return squares.has(move.from()) ? (squares ^ Bits(move.from())) | Bits(after.landing) : squares;
    };
    Bits royals = moved(pseudo_royals_);
    Bits duple = moved(position_.duple_royals(us_));
    const PieceType type = type_of(after.landed);
    const bool promotes = move.kind() == MoveKind::Promotion;
    if ((promotes || move.drops()) && std::ranges::count(tables_.extinction_types, type) > 0) {
        const Bits others = position_.pieces(us_, type);
        const bool are_many = promotes && others.count() > tables_.rules.extinction.count;
        royals = are_many ? royals & ~others : royals | Bits(after.landing);
        if (promotes && tables_.rules.extinction.duple_check) duple |= Bits(after.landing);
    }
    const bool takes_royal = (position_.pseudo_royals(!us_) & ~after.survivors).any();
    for (const Square square : takes_royal ? Bits() : royals) {
        if (!is_safe(square, after)) return false;
    }
    for (const Square square : duple) {
        if (is_safe(square, after)) return true;
    }
    return duple.empty();
}

/// Whether the king's path is safe for castling. A piece that is not royal castles through any attack.
bool RoyalGuard::may_cross(Move castling) const {
    const Square from = castling.from();
    if (!(king_ | pseudo_royals_).has(from)) return true;
    const Square king_to = position_.castled_squares(castling).first;
    const AfterMove unmoved{position_.occupied(), position_.of_color(!us_), from, position_.at(from)};
    for (const Square square : tables_.between[from][king_to] | Bits(from) | Bits(king_to)) {
        if (!(king_.has(from) ? king_is_safe(square, unmoved) : is_safe(square, unmoved))) return false;
    }
    return true;
}

bool RoyalGuard::gives_check(Move move, const AfterMove& after) const {
    const Bits target = position_.pieces(!us_, tables_.king);
    if (target.empty()) return false;
    Bits attacked = tables_.attacks(after.landed, after.landing, after.occupied);
    if (move.kind() == MoveKind::Castling)
        attacked |=
            tables_.attacks(position_.at(move.to()), position_.castled_squares(move).second, after.occupied);
    const Bits unmoved = ~Bits(move.from()) & ~Bits(move.to());
    return (attacked & target).any() ||
           (position_.attackers(target.lowest(), us_, after.occupied) & unmoved).any();
}

}  // namespace fairylab
