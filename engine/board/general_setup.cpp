#include "engine/board/castling_rights.hpp"
#include "engine/board/general_position.hpp"
#include "support/error.hpp"

namespace fairylab {
namespace {

/// Only a promotion can make a piece royal while it is attacked, and so leave it to be captured.
bool never_loses_pseudo_royals(const GeneralTables& tables) {
    const Rules& rules = tables.rules;
    const auto is_changed = [&](PieceType type) {
        const auto leads_to_it = [&](PieceType other) { return rules.promoted_form(other) == type; };
        return type == PieceType::None || rules.promoted_form(type) ||
               std::ranges::any_of(tables.types, leads_to_it) ||
               rules.promotes_by_choice(Color::White, type) || rules.promotes_by_choice(Color::Black, type);
    };
    return rules.extinction.pseudo_royal && std::ranges::none_of(tables.extinction_types, is_changed);
}

void check_pseudo_royals(const GeneralPosition& position) {
    const GeneralTables& tables = position.tables();
    const Setup start = parse_fen(tables.rules, tables.rules.start_fen);
    for (const PieceType type : tables.extinction_types) {
        for (const Color color : kColors) {
            if (position.pieces(color, type).empty() && start.count(make_piece(color, type)) > 0)
                refuse("{} has no {}, which is royal", name_of(color), tables.rules.piece(type).name);
        }
    }
    const Color mover = position.side_to_move();
    const auto attacked_of = [&](Bitboard128 royals) {
        int attacked = 0;
        for (const Square square : royals)
            attacked += position.is_attacked(square, mover, position.occupied());
        return attacked;
    };
    const Bitboard128 duple = position.duple_royals(!mover);
    if (attacked_of(position.pseudo_royals(!mover)) > 0 ||
        (duple.any() && attacked_of(duple) == duple.count()))
        refuse("{} is in check, but it is {}'s move", name_of(!mover), name_of(mover));
}

}  // namespace

GeneralPosition::GeneralPosition(const GeneralTables& tables, const Setup& setup)
    : Plain(tables, setup.side_to_move) {
    place_all(setup);
    check_kings();
    if (never_loses_pseudo_royals(tables)) check_pseudo_royals(*this);
    check_room_for_moves();
    if (side_to_move_ == Color::Black) state_.key ^= tables.black_key;
    for (const Coord partner : setup.castling_partners) {
        const Square square = square_at<Bits>(partner);
        state_.castling_partners |= Bits(square);
        state_.key ^= tables.castling_keys[square];
        const Color color = color_of(at(square));
        extras_.castling_kings[color] = square_at<Bits>(castling_king(tables.rules, setup, color).value());
    }
    for (const Color color : kColors) set_checks_left(color, setup.checks_left[color]);
    state_.halfmove_clock = setup.halfmove_clock;
    find_kings();
    find_checks();
    if (!setup.en_passant.empty()) set_en_passant(setup.en_passant);
}

void GeneralPosition::place_all(const Setup& setup) {
    const Rules& rules = tables_->rules;
    for (const Square square : tables_->board) {
        const Occupant occupant = setup[coord_of<Bits>(square)];
        if (occupant.piece == Piece::None) continue;
        const PieceTables<Bits>& rule = tables_->of(occupant.piece);
        const bool stuck = rule.promotion_zone.has(square) && rule.quiet.span(square).empty();
        const std::string& name = rules.piece(type_of(occupant.piece)).name;
        if (stuck && tables().extras_of(occupant.piece).is_chess_pawn && rule.must_promote &&
            !rules.drops.pawn_in_promotion_region)
            refuse("the {} on {} would have had to promote", name, coord_of<Bits>(square).name());
        if (occupant.was_pawn && tables().pawn[color_of(occupant.piece)] == PieceType::None)
            refuse("the {} on {} has a '~', but no piece promotes by choice", name,
                   coord_of<Bits>(square).name());
        place(occupant, square);
    }
    int piece_count = occupied().count();
    for (const int held : setup.hands) piece_count += held;
    if (piece_count > 2 * kMaxSquares)
        refuse("with those in hand, there are more than the limit of {} pieces", 2 * kMaxSquares);
    for (std::size_t piece = 0; piece < tables_->pieces.size(); ++piece)
        add_to_hand(static_cast<Piece>(piece), setup.hands[static_cast<Piece>(piece)]);
}

void GeneralPosition::check_kings() const {
    for (const Color color : kColors) {
        const Bits kings = pieces(color, tables_->king);
        if (kings.empty() && tables().starts_with_king[color]) refuse("{} has no king", name_of(color));
        if (several(kings)) refuse("{} has {} kings", name_of(color), kings.count());
    }
    for (const Square waiting : pieces(!side_to_move_, tables_->king)) {
        if (is_attacked(waiting, side_to_move_, occupied()))
            refuse("{} is in check, but it is {}'s move", name_of(!side_to_move_), name_of(side_to_move_));
        if (tables_->rules.flying_general &&
            (tables_->sliders.straight(waiting, occupied()) & of_type(tables_->king)).any())
            refuse("the kings face each other, which flyingGeneral forbids");
    }
}

/// Refuses a position that could overflow a MoveList. The bound never rises during a game.
void GeneralPosition::check_room_for_moves() const {
    const DropRules& drops = tables_->rules.drops;
    for (const Color color : kColors) {
        int most = 0;
        ByType<bool> droppable{};
        for (const Square square : drops.captures_to_hand ? occupied() : of_color(color)) {
            const PieceType base = form_in_hand(occupants_[square]);
            most += std::max(tables_->most_moves[type_of(at(square))], tables_->most_moves[base]);
            droppable[base] = drops.captures_to_hand;
        }
        for (const PieceType type : tables_->types) {
            const int held = in_hand(color, type) + (drops.captures_to_hand ? in_hand(!color, type) : 0);
            most += held * tables_->most_moves[type];
            if (type != tables_->king && (held > 0 || droppable[type] || drops.keep_promotion))
                most += (1 + drops.either_face) *
                        tables().extras_of(make_piece(color, type)).drop_squares.count();
        }
        if (most > MoveList::kCapacity)
            refuse("{}'s pieces could have more than the limit of {} moves", name_of(color),
                   MoveList::kCapacity);
    }
}

void GeneralPosition::set_en_passant(const std::vector<Coord>& squares) {
    const Color mover = !side_to_move_;
    Bits named;
    for (const Coord square : squares) named |= Bits(square_at<Bits>(square));
    Bits passer = named & occupied();
    // A chess pawn's own square is not named. It is the next piece along the file.
    for (const Coord ahead : tables_->rules.path(squares.front(), {0, 1, 2}, mover)) {
        if (passer.empty()) passer = occupied() & Bits(square_at<Bits>(ahead));
    }
    const auto could_have_passed = [&](Piece piece) {
        return color_of(piece) == mover && type_of(piece) != tables_->king &&
               (tables().extras_of(piece).is_chess_pawn ||
                !tables_->rules.piece(type_of(piece)).movement.initial.empty());
    };
    if (passer.count() != 1 || !could_have_passed(at(passer.lowest())))
        refuse("no pawn can just have passed the en passant square {}", squares.front().name());
    offer_en_passant(named & ~occupied(), passer.lowest());
}

Setup GeneralPosition::setup() const {
    Setup setup = Plain::setup();
    for (const Square square : occupied()) setup[coord_of<Bits>(square)] = occupants_[square];
    if (extras_.passed.any()) {
        const bool is_implied = tables().extras_of(at(extras_.passer)).is_chess_pawn;
        for (const Square square : extras_.passed | (is_implied ? Bits() : Bits(extras_.passer)))
            setup.en_passant.push_back(coord_of<Bits>(square));
    }
    std::ranges::copy(extras_.hands, setup.hands.begin());
    std::ranges::copy(extras_.checks_left, setup.checks_left.begin());
    return setup;
}

}  // namespace fairylab
