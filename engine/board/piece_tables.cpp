#include "engine/board/piece_tables.hpp"

#include <algorithm>

#include "engine/variant/waypoints.hpp"

namespace fairylab {
namespace {

Region drop_region_of(const Rules& rules, Color color, PieceType type) {
    const DropRules& drops = rules.drops;
    const PieceRule& piece = rules.piece(type);
    const Region first_rank = whole_rank(rules.back_rank(color));
    Region region = drops.region[color] & rules.mobility_region(color, type);
    if (piece.is_chess_pawn() && !drops.pawn_in_promotion_region) region &= ~rules.promotion_region[color];
    if (piece.is_chess_pawn() && !drops.pawn_on_first_rank) region &= ~first_rank;
    if (piece.key == "rook" && drops.rook_on_first_rank) region &= first_rank;
    return piece.is_in(drops.limited_by_file) && drops.most_on_file == 0 ? Region() : region;
}

std::vector<Promotion> promotions_of(const Rules& rules, Color color, PieceType type) {
    const auto to = [&](MoveKind kind, PieceType becomes) {
        const auto limit = rules.promotion_limits.find(rules.piece(becomes).key);
        return Promotion{kind, becomes, limit == rules.promotion_limits.end() ? kMaxSquares : limit->second};
    };
    std::vector<Promotion> promotions;
    if (rules.promotes_by_choice(color, type)) {
        for (const PieceType choice : rules.types_in(rules.promotion_choices[color]))
            promotions.push_back(to(MoveKind::Promotion, choice));
    }
    if (const auto form = rules.promoted_form(type))
        promotions.push_back(to(MoveKind::ShogiPromotion, *form));
    const auto promotes_to_it = [&](PieceType other) { return rules.promoted_form(other) == type; };
    if (rules.demotion && std::ranges::any_of(rules.types(), promotes_to_it))
        promotions.push_back({MoveKind::Demotion, PieceType::None});
    return promotions;
}

template <class Bits>
void compile_promotions(const Rules& rules, Color color, PieceType type, PieceTables<Bits>& piece) {
    piece.promotes_by_choice = rules.promotes_by_choice(color, type);
    piece.promoted_form = rules.promoted_form(type).value_or(PieceType::None);
    piece.promotions = promotions_of(rules, color, type);
    // Sittuyin's pawn promotes by a move of its own.
    const bool promotes = piece.promotes_by_choice || !piece.promotions.empty();
    if (promotes && !(piece.is_chess_pawn && rules.sittuyin_promotion))
        piece.promotion_zone = bits_of<Bits>(rules, rules.promotion_region[color]);
    const auto is_by_choice = [](Promotion promotion) { return promotion.kind == MoveKind::Promotion; };
    const bool turns_over = !std::ranges::all_of(piece.promotions, is_by_choice);
    piece.promotes_from_zone = turns_over && !piece.is_chess_pawn;
    piece.must_promote = piece.promotes_from_zone ? rules.piece_must_promote : rules.pawn_must_promote;
    const auto has_conditions = [&](Promotion promotion) {
        return promotion.limit < kMaxSquares || promotion.kind == MoveKind::Demotion ||
               (promotion.kind == MoveKind::ShogiPromotion && rules.promotes_by_capture);
    };
    piece.intricate |=
        std::ranges::any_of(piece.promotions, has_conditions) ||
        (piece.promotes_by_choice && (piece.promotes_from_zone || !rules.promotion_regions[color].empty()));
}

}  // namespace

template <class Bits>
PieceTables<Bits> compile_piece(const Rules& rules, Color color, PieceType type) {
    const PieceRule& rule = rules.piece(type);
    const Movement& movement = rule.movement;
    PieceTables<Bits> piece;
    const Piece own = make_piece(color, type);
    piece.divergent = movement.captures != movement.quiet || !movement.trajectories.empty();
    piece.captures = compile_attack_table<Bits>(rules, own, &Movement::captures);
    piece.quiet = piece.divergent ? compile_attack_table<Bits>(rules, own, &Movement::quiet) : piece.captures;
    piece.initial = compile_attack_table<Bits>(rules, own, &Movement::initial);
    piece.special = compile_special_trajectories<Bits>(rules, own);
    piece.first_squares = bits_of<Bits>(rules, rules.first_move_region(color, type));
    piece.takes_in_passing = movement.captures_in_passing();
    piece.wraps = rules.cylindrical || movement.wraps();
    const Movement first{{}, {}, movement.initial, trajectories_of(movement, true)};
    piece.first_moves_wrap = rules.cylindrical || first.wraps();
    piece.makes_progress = rule.is_in(rules.progress_pieces[color]);
    piece.is_chess_pawn = rule.is_chess_pawn();
    piece.takes_en_passant = rules.takes_en_passant(color, type);
    piece.spares_own_kind = rule.is_in(rules.captures.mutually_immune) || piece.captures.shuns_cannons;
    piece.limited_by_file = rule.is_in(rules.drops.limited_by_file);
    piece.petrifies = rule.is_in(rules.captures.petrifying);
    piece.landings = bits_of<Bits>(rules, rules.mobility_region(color, type));
    piece.drop_squares = bits_of<Bits>(rules, drop_region_of(rules, color, type));
    const bool has_odd_steps =
        rules.triple_step_region[color].any() || !rules.mobility_region(color, type).all();
    piece.intricate = movement.has_first_moves() || piece.spares_own_kind || rules.captures.rifle ||
                      (piece.is_chess_pawn && has_odd_steps);
    compile_promotions(rules, color, type, piece);

    const Bits board = bits_of<Bits>(rules, ~Region());
    for (const Square square : board) {
        const auto leads_on = [&](Step step) {
            return !rules.path(coord_of<Bits>(square), step, color).empty();
        };
        if (!rules.immobility_illegal || std::ranges::any_of(movement.quiet, leads_on) ||
            piece.quiet.trajectories.span(square).any())
            piece.may_stop |= Bits(square);
    }
    piece.restricted = piece.intricate || piece.promotion_zone.any() || piece.may_stop != board;
    return piece;
}

template PieceTables<Bitboard64> compile_piece(const Rules&, Color, PieceType);
template PieceTables<Bitboard128> compile_piece(const Rules&, Color, PieceType);
template PieceTables<Bitboard256> compile_piece(const Rules&, Color, PieceType);

}  // namespace fairylab
