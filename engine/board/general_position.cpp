#include "engine/board/general_position.hpp"

#include <utility>

#include "engine/board/royal_guard.hpp"

namespace fairylab {

int GeneralPosition::count_with_hand(Color color, PieceType type) const {
    int count = pieces_or_all(color, type).count();
    if (type != PieceType::None) return count + in_hand(color, type);
    if (!tables_->rules.drops.allowed && !tables_->rules.drops.captures_to_hand) return count;
    for (const PieceType held : tables_->types) count += in_hand(color, held);
    return count;
}

Bitboard128 GeneralPosition::pseudo_royals(Color color) const {
    const ExtinctionRules& rules = tables_->rules.extinction;
    Bits royals;
    if (!rules.pseudo_royal) return royals;
    for (const PieceType type : tables().extinction_types) {
        if (pieces_or_all(color, type).count() <= rules.count + 1) royals |= pieces_or_all(color, type);
    }
    return royals;
}

Bitboard128 GeneralPosition::duple_royals(Color color) const {
    const ExtinctionRules& rules = tables_->rules.extinction;
    Bits royals;
    if (!rules.pseudo_royal || !rules.duple_check) return royals;
    for (const PieceType type : tables().extinction_types) royals |= pieces_or_all(color, type);
    return royals;
}

Bitboard128 GeneralPosition::attackers(Square square, Color by, Bits blockers) const {
    Bits found = leapers_to(square, by) | trailing_attackers(square, by, blockers);
    for (const Square sniper : snipers_to(square, by)) {
        if ((tables_->between[square][sniper] & blockers).empty()) found |= Bits(sniper);
    }
    return found;
}

Bitboard128 GeneralPosition::trailing_attackers(Square square, Color by, Bits blockers) const {
    Bits found;
    for (const PieceType type : tables().trailing_types) {
        const Piece piece = make_piece(by, type);
        for (const Square from : pieces(by, type) & tables().extras_of(piece).trail_origins[square]) {
            if (GeneralTables::trail_targets(tables_->of(piece).captures, from, blockers).has(square))
                found |= Bits(from);
        }
    }
    return found;
}

Bitboard128 GeneralPosition::en_passant_takers(Square square) const {
    Bits takers;
    for (const Square from : attackers(square, side_to_move_, occupied())) {
        const GeneralTables::PieceExtras& extras = tables().extras_of(at(from));
        if (!extras.takes_en_passant) continue;
        // A piece that can also move there without capturing makes that move instead.
        Bits steps = tables().targets(tables_->of(at(from)).quiet, from, occupied());
        if (tables().initial_region[side_to_move_].has(from))
            steps |= tables().targets(extras.initial, from, occupied());
        if (!steps.has(square)) takers |= Bits(from);
    }
    return takers;
}

std::uint64_t GeneralPosition::pawn_key() const {
    // The key must not be 0, which marks an empty entry of the pawn cache.
    std::uint64_t key = state_.pawn_key ^ tables_->black_key;
    for (const Color color : kColors) {
        if (has_king(color)) key ^= tables_->piece_keys[at(king(color))][king(color)];
    }
    return key;
}

Outcome GeneralPosition::outcome_without_moves() const {
    const Rules& rules = tables_->rules;
    const Color us = side_to_move_;
    if (in_check()) {
        const bool by_dropped_pawn =
            extras_.dropped && (state_.checkers & ~of_type(tables().shogi_pawn)).empty();
        if (rules.drops.pawn_mate_loses && by_dropped_pawn) return {win_for(us), Ending::DropMate};
        return {result_of(rules.checkmate, us), Ending::Checkmate};
    }
    if (!rules.stalemate_by_count) return {result_of(rules.stalemate, us), Ending::Stalemate};
    const int lead = of_color(us).count() - of_color(!us).count();
    return {lead == 0 ? Result::Draw : result_of(rules.stalemate, lead < 0 ? us : !us), Ending::Stalemate};
}

void GeneralPosition::toggle_keys(Occupant occupant, Square square) {
    toggle_key(occupant.piece, square);
    if (!tables().origins_matter) return;
    const PieceType origin =
        occupant.was_pawn ? tables().pawn[color_of(occupant.piece)] : occupant.promoted_from;
    if (origin != PieceType::None)
        state_.key ^= std::rotl(tables_->piece_keys[make_piece(Color::White, origin)][square], 1);
}

void GeneralPosition::place(Occupant occupant, Square square) {
    put(occupant.piece, square);
    toggle_keys(occupant, square);
    add_phase(occupant.piece, 1);
    occupants_[square] = occupant;
}

Occupant GeneralPosition::remove(Square square) {
    const Occupant occupant = std::exchange(occupants_[square], {});
    lift(occupant.piece, square);
    toggle_keys(occupant, square);
    add_phase(occupant.piece, -1);
    return occupant;
}

void GeneralPosition::add_to_hand(Piece piece, int count) {
    std::uint8_t& held = extras_.hands[piece];
    state_.key ^= tables().hand_keys[piece] * held;
    held = static_cast<std::uint8_t>(held + count);
    state_.key ^= tables().hand_keys[piece] * held;
    add_phase(piece, count);
}

void GeneralPosition::set_checks_left(Color color, int count) {
    std::uint8_t& left = extras_.checks_left[color];
    state_.key ^= tables().check_keys[color] * left;
    left = static_cast<std::uint8_t>(count);
    state_.key ^= tables().check_keys[color] * left;
}

PieceType GeneralPosition::form_in_hand(Occupant captured) const {
    if (captured.was_pawn) return tables().pawn[color_of(captured.piece)];
    const bool reverts = captured.promoted_from != PieceType::None && !tables_->rules.drops.keep_promotion;
    return reverts ? captured.promoted_from : type_of(captured.piece);
}

Occupant GeneralPosition::after_move(Occupant occupant, Move move) const {
    if (!move.promotes()) return occupant;
    const DropRules& drops = tables_->rules.drops;
    return {make_piece(side_to_move_, move.becomes()),
            move.kind() == MoveKind::ShogiPromotion ? type_of(occupant.piece) : PieceType::None,
            move.kind() == MoveKind::Promotion && drops.demotes_captures()};
}

bool GeneralPosition::makes_progress(Piece piece, Move move) const {
    if (move.kind() == MoveKind::Promotion || (move.promotes() && !tables_->rules.demotion)) return true;
    const PieceTables<Bits>& rule = tables_->of(piece);
    return rule.makes_progress && !rule.quiet.span(move.to()).has(move.from());
}

void GeneralPosition::move_piece(Move move) {
    const Square victim_square = taken_on(move);
    extras_.moved = remove(move.from());
    if (at(victim_square) != Piece::None) {
        extras_.captured = remove(victim_square);
        if (tables_->rules.drops.captures_to_hand)
            add_to_hand(make_piece(side_to_move_, form_in_hand(extras_.captured)), 1);
    }
    place(after_move(extras_.moved, move), move.to());
    if (extras_.captured.piece != Piece::None || makes_progress(extras_.moved.piece, move))
        state_.halfmove_clock = 0;
}

void GeneralPosition::update_castling_rights(Move move) {
    Bits lost = Bits(move.from()) | Bits(move.to());
    for (const Color color : kColors) {
        const Square castler = extras_.castling_kings[color];
        if (castler == move.from() || castler == move.to()) lost |= of_color(color);
    }
    if (move.kind() == MoveKind::Castling && tables_->rules.opposite_castling) {
        for (const Square partner : state_.castling_partners& of_color(!side_to_move_)) {
            if ((partner > extras_.castling_kings[!side_to_move_]) == (move.to() > move.from()))
                lost |= Bits(partner);
        }
    }
    drop_castling_rights(lost);
}

void GeneralPosition::toggle_en_passant_key() {
    for (const Square square : extras_.passed) state_.key ^= tables_->en_passant_keys[square];
}

/// Records only the squares where the capture is legal, so that the key does not hide a repetition.
void GeneralPosition::offer_en_passant(Bits passed, Square passer) {
    extras_.passer = passer;
    for (const Square square : passed& tables().en_passant_region[side_to_move_]) {
        for (const Square from : en_passant_takers(square)) {
            if (RoyalGuard(*this).permits({from, square, MoveKind::EnPassant}))
                extras_.passed |= Bits(square);
        }
    }
    toggle_en_passant_key();
}

void GeneralPosition::switch_side() {
    toggle_en_passant_key();
    extras_.passed = {};
    side_to_move_ = !side_to_move_;
    state_.key ^= tables_->black_key;
}

void GeneralPosition::find_kings() {
    for (const Color color : kColors) {
        Bits royals = pieces(color, tables_->king);
        if (royals.empty()) {
            for (const PieceType type : tables().royal_types) royals |= pieces(color, type);
        }
        kings_[color] = royals.count() == 1 ? royals.lowest() : Square::None;
    }
}

void GeneralPosition::find_checks() {
    const Color us = side_to_move_;
    Bits checkers;
    for (const Square square : pieces(us, tables_->king)) checkers = attackers(square, !us, occupied());
    extras_.king_checked = checkers.any();
    for (const Square square : pseudo_royals(us)) checkers |= attackers(square, !us, occupied());
    Bits duple_checkers;
    for (const Square square : duple_royals(us)) {
        const Bits found = attackers(square, !us, occupied());
        duple_checkers = found.any() ? duple_checkers | found : Bits();
        if (found.empty()) break;
    }
    state_.checkers = checkers | duple_checkers;
}

auto GeneralPosition::play(Move move) -> State {
    const State before{state_, extras_};
    const Color us = side_to_move_;
    ++state_.halfmove_clock;
    extras_.captured = {};
    extras_.dropped = move.drops();
    if (state_.castling_partners.any() && !move.drops()) update_castling_rights(move);
    if (move.drops()) {
        place({mover(move), move.kind() == MoveKind::PromotedDrop ? move.becomes() : PieceType::None},
              move.to());
        add_to_hand(make_piece(us, move.becomes()), -1);
        state_.halfmove_clock = 0;
    } else if (move.kind() == MoveKind::Castling) {
        const auto [king_to, partner_to] = castled_squares(move);
        const Occupant partner = remove(move.to());
        place(remove(move.from()), king_to);
        place(partner, partner_to);
    } else {
        move_piece(move);
    }
    switch_side();
    find_kings();
    find_checks();
    if (extras_.king_checked && extras_.checks_left[us] > 0) set_checks_left(us, extras_.checks_left[us] - 1);
    if (move.kind() == MoveKind::DoubleStep)
        offer_en_passant(tables_->between[move.from()][move.to()] & ~occupied(), move.to());
    return before;
}

void GeneralPosition::take_back(Move move, const State& before) {
    side_to_move_ = !side_to_move_;
    if (move.kind() == MoveKind::Castling) {
        const auto [king_to, partner_to] = castled_squares(move);
        const Occupant partner = remove(partner_to);
        place(remove(king_to), move.from());
        place(partner, move.to());
    } else {
        remove(move.to());
        if (!move.drops()) place(extras_.moved, move.from());
        if (extras_.captured.piece != Piece::None)
            place(extras_.captured, move.kind() == MoveKind::EnPassant ? before.extras.passer : move.to());
    }
    state_ = before.plain;
    extras_ = before.extras;
    find_kings();
}

auto GeneralPosition::make_null_move() -> State {
    const State before{state_, extras_};
    extras_.dropped = false;
    switch_side();
    find_checks();
    return before;
}

void GeneralPosition::undo_null_move(const State& before) {
    Plain::undo_null_move(before.plain);
    extras_ = before.extras;
}

}  // namespace fairylab
