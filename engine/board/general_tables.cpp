#include "engine/board/general_tables.hpp"

#include <algorithm>

#include "support/random.hpp"

namespace fairylab {
namespace {

Region drop_region_of(const Rules& rules, Color color, PieceType type) {
    Region region = rules.drops.region[color] & rules.mobility_region(color, type);
    if (!rules.piece(type).is_chess_pawn()) return region;
    if (!rules.drops.pawn_in_promotion_region) region &= ~rules.promotion_region[color];
    if (!rules.drops.pawn_on_first_rank) region &= ~whole_rank(rules.back_rank(color));
    return region;
}

void count_moves_to_flag(const GeneralTables& tables, Piece piece, GeneralTables::PieceExtras& extras) {
    extras.moves_to_flag.fill(GeneralTables::kFarFromFlag);
    Bitboard128 within;
    for (std::uint8_t moves = 0; moves < GeneralTables::kFarFromFlag; ++moves) {
        const Bitboard128 nearer = within;
        for (const Square from : tables.board & ~nearer) {
            const bool arrives = moves == 0 ? tables.flag_region[color_of(piece)].has(from)
                                            : (tables.of(piece).quiet.span(from) & nearer).any();
            if (!arrives) continue;
            extras.moves_to_flag[from] = moves;
            within |= Bitboard128(from);
        }
    }
}

GeneralTables::PieceExtras compile_extras(const GeneralTables& tables, Color color, PieceType type) {
    const Rules& rules = tables.rules;
    const PieceRule& rule = rules.piece(type);
    const Piece piece = make_piece(color, type);
    GeneralTables::PieceExtras extras;
    extras.initial = compile_attack_table<Bitboard128>(rules, piece, rule.movement.initial);
    extras.landings = bits_of<Bitboard128>(rules, rules.mobility_region(color, type));
    extras.drop_squares = bits_of<Bitboard128>(rules, drop_region_of(rules, color, type));
    const auto& trails = tables.of(piece).captures.trails;
    for (std::size_t from = 0; from < trails.size(); ++from) {
        for (const auto& trail : trails[from]) {
            for (const Square to : trail.landings)
                extras.trail_origins[to] |= Bitboard128(static_cast<Square>(from));
        }
    }
    extras.promoted_form = rules.promoted_form(type).value_or(PieceType::None);
    if (rules.promotion_limits.contains(rule.key))
        extras.promotion_limit = rules.promotion_limits.at(rule.key);
    extras.is_chess_pawn = rule.is_chess_pawn();
    extras.promotes_by_choice = rules.promotes_by_choice(color, type);
    extras.takes_en_passant = rules.takes_en_passant(color, type);
    extras.limited_by_file = rule.is_in(rules.drops.limited_by_file);
    extras.carries_flag = tables.flag_region[color].any() && rule.is_in(rules.flag.pieces[color]);
    if (extras.carries_flag) count_moves_to_flag(tables, piece, extras);
    return extras;
}

void find_ways_to_end(GeneralTables& tables, const Setup& start) {
    const Rules& rules = tables.rules;
    for (const Color color : kColors) {
        const auto is_vital = [&](PieceType type) {
            return rules.extinction.fate && (!rules.extinction.pseudo_royal ||
                                             (type != PieceType::None && rules.may_change(type) &&
                                              start.count(make_piece(color, type)) > rules.extinction.count));
        };
        std::ranges::copy_if(tables.extinction_types, std::back_inserter(tables.vital_types[color]),
                             is_vital);
    }
    const auto has_usual_king = [&](Color color) {
        return tables.starts_with_king[color] && rules.piece(tables.king).movement == parse_betza("K") &&
               rules.mobility_region(color, tables.king).all();
    };
    tables.bare_kings_draw = std::ranges::all_of(kColors, has_usual_king) && !rules.flying_general &&
                             !rules.flag.exists() && rules.repetition.fate == GameValue::Draw;
    tables.only_mate_wins = tables.bare_kings_draw && !rules.check_counting &&
                            tables.extinction_types.empty() && !rules.repetition.perpetual_check_loses &&
                            !rules.drops.captures_to_hand && !rules.demotion;
    tables.may_end_suddenly = rules.extinction.fate || rules.flag.exists() || rules.check_counting;
}

}  // namespace

GeneralTables::GeneralTables(const Rules& source, const Setup& start)
    : Tables(source, start),
      extinction_types(source.extinction.pieces.contains(kAnyPiece)
                           ? std::vector{PieceType::None}
                           : source.types_in(source.extinction.pieces)),
      shogi_pawn(source.type_with_key("shogiPawn").value_or(PieceType::None)),
      origins_matter(source.demotion || source.drops.demotes_captures()),
      only_captures(std::ranges::all_of(
          source.pieces, [](const PieceRule& piece) { return piece.movement.quiet.empty(); })) {
    for (const Square square : board) files[coord_of<Bits>(square).file] |= Bits(square);
    for (const Color color : kColors) {
        promotion_region[color] = bits_of<Bits>(rules, rules.promotion_region[color]);
        if (rules.double_step) initial_region[color] = bits_of<Bits>(rules, rules.double_step_region[color]);
        triple_step_region[color] = bits_of<Bits>(rules, rules.triple_step_region[color]);
        en_passant_region[color] = bits_of<Bits>(rules, rules.en_passant_region[color]);
        flag_region[color] = bits_of<Bits>(rules, rules.flag.region[color]);
        starts_with_king[color] = king != PieceType::None && start.count(make_piece(color, king)) > 0;
    }
    extras.reserve(pieces.size());
    for (const PieceType type : types) {
        for (const Color color : kColors) {
            extras.push_back(compile_extras(*this, color, type));
            if (extras.back().promotes_by_choice) pawn[color] = type;
            if (extras.back().carries_flag) flag_types[color].push_back(type);
        }
        if (!pieces[index(make_piece(Color::White, type))].captures.trails.empty())
            trailing_types.push_back(type);
        if (type != king && rules.is_royal(type)) royal_types.push_back(type);
    }
    find_ways_to_end(*this, start);
    Random random(1);
    std::ranges::generate(hand_keys, [&] { return random.next() | 1; });
    std::ranges::generate(check_keys, [&] { return random.next() | 1; });
}

}  // namespace fairylab
