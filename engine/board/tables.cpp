#include "engine/board/tables.hpp"

#include <algorithm>

#include "engine/board/dead_position.hpp"
#include "engine/variant/worth.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

template <class Bits>
Bits bits_of(const Rules& rules, const Region& region) {
    Bits bits;
    for (const Coord at : rules.squares()) {
        if (region[at.cell()]) bits |= Bits(square_at<Bits>(at));
    }
    return bits;
}

template <class Bits>
Gait<Bits> compile_gait(const Rules& rules, const std::vector<Step>& steps, Color color) {
    Gait<Bits> gait;
    for (const Step step : steps) {
        if (step.slides())
            (step.files != 0 && step.ranks != 0 ? gait.slides_diagonally : gait.slides_straight) = true;
        for (const Coord from : rules.squares()) {
            Reach<Bits>& reach = gait.from[square_at<Bits>(from)];
            for (const Coord to : rules.path(from, step, color)) {
                (step.slides() ? reach.slides : reach.leaps) |= Bits(square_at<Bits>(to));
            }
        }
    }
    return gait;
}

template <class Bits>
PieceTables<Bits> compile_piece(const Rules& rules, Color color, PieceType type) {
    const PieceRule& rule = rules.piece(type);
    PieceTables<Bits> piece;
    piece.captures = compile_gait<Bits>(rules, rule.movement.captures, color);
    piece.quiet = compile_gait<Bits>(rules, rule.movement.quiet, color);
    piece.divergent = rule.movement.captures != rule.movement.quiet;
    piece.makes_progress = rules.progress_pieces[color].contains(rule.key);

    if (rule.is_chess_pawn()) {
        for (const PieceType choice : rules.types_in(rules.promotion_choices[color])) {
            piece.promotions.push_back({MoveKind::Promotion, choice});
        }
    }
    if (const auto form = rules.promoted_form(type))
        piece.promotions.push_back({MoveKind::ShogiPromotion, *form});
    if (rule.is_chess_pawn() || !piece.promotions.empty()) {
        piece.promotion_zone = bits_of<Bits>(rules, rules.promotion_region[color]);
    }
    piece.promotes_from_zone = !rule.is_chess_pawn();
    piece.must_promote = rule.is_chess_pawn() ? rules.pawn_must_promote : rules.piece_must_promote;

    const Bits board = bits_of<Bits>(rules, ~Region());
    for (const Square square : board) {
        if (!rules.immobility_illegal || piece.quiet.from[square].all().any()) piece.may_stop |= Bits(square);
    }
    piece.restricted = piece.promotion_zone.any() || piece.may_stop != board;
    return piece;
}

/// Sorts the types into families by their capturing leaps, or by their capturing slides.
template <class Bits>
void compile_families(Tables<Bits>& tables, bool slides) {
    auto& families = slides ? tables.slide_families : tables.leap_families;
    std::vector<std::vector<Step>> seen;
    for (const PieceType type : tables.types) {
        std::vector<Step> steps = tables.rules.piece(type).movement.captures;
        std::erase_if(steps, [&](Step step) { return step.slides() != slides; });
        if (steps.empty()) continue;
        const auto family = std::ranges::find(seen, steps) - seen.begin();
        (slides ? tables.traits[type].slide_family : tables.traits[type].leap_family) =
            static_cast<std::uint8_t>(family);
        if (family < std::ssize(seen)) continue;
        seen.push_back(steps);
        families.emplace_back();
        for (const Color color : kColors) {
            // The other colour's steps are ours reversed.
            const Gait<Bits> reversed = compile_gait<Bits>(tables.rules, steps, !color);
            for (const Square square : tables.board)
                families.back().origins[color][square] = reversed.from[square].all();
        }
    }
}

template <class Bits>
void compile_geometry(Tables<Bits>& tables) {
    const Rules& rules = tables.rules;
    const std::vector<Step> lines = parse_betza("Q").quiet;
    for (const Coord from : rules.squares()) {
        const Square square = square_at<Bits>(from);
        tables.board |= Bits(square);
        if (from.file > 0) tables.off_first_file |= Bits(square);
        if (from.file < rules.files - 1) tables.off_last_file |= Bits(square);
        if ((from.file + from.rank) % 2 == 0) tables.dark_squares |= Bits(square);
        for (const Step line : lines) {
            Bits passed;
            for (const Coord to : rules.path(from, line, Color::White)) {
                if (passed.empty()) tables.neighbours[square] |= Bits(square_at<Bits>(to));
                tables.between[square][square_at<Bits>(to)] = passed;
                passed |= Bits(square_at<Bits>(to));
            }
        }
    }
    for (const Color color : kColors)
        tables.back_rank[color] = bits_of<Bits>(rules, whole_rank(rules.back_rank(color)));
}

template <class Bits>
void compile_foot(Tables<Bits>& tables) {
    const Rules& rules = tables.rules;
    const PieceRule& rule = rules.piece(tables.foot);
    for (const Step step : rule.movement.captures)
        (step.files == 0 ? tables.foot_takes_ahead : tables.foot_takes_aslant) = true;
    for (const Color color : kColors) {
        if (rule.is_chess_pawn() && rules.double_step) {
            tables.double_step_region[color] = bits_of<Bits>(rules, rules.double_step_region[color]);
        }
        const PieceTables<Bits>& foot = tables.of(make_piece(color, tables.foot));
        for (const Square from : tables.board) {
            Bits reach = foot.captures.from[from].leaps;
            const int steps = tables.double_step_region[color].has(from) ? 2 : 1;
            for (const Coord to : rules.path(coord_of<Bits>(from), {0, 1, steps}, color))
                reach |= Bits(square_at<Bits>(to));
            if ((reach & (foot.promoting(from) | ~foot.may_stop)).empty())
                tables.plain_foot_squares[color] |= Bits(from);
        }
    }
}

template <class Bits>
void count_most_moves(Tables<Bits>& tables) {
    for (const PieceType type : tables.types) {
        for (const Color color : kColors) {
            const PieceTables<Bits>& piece = tables.of(make_piece(color, type));
            for (const Square from : tables.board) {
                constexpr int kSpecialMoves = 2;  // castling, or a double step
                const int targets =
                    (piece.captures.from[from].all() | piece.quiet.from[from].all()).count() + kSpecialMoves;
                const int ways = 1 + static_cast<int>(piece.promotions.size());
                tables.most_moves[type] = std::max(tables.most_moves[type], targets * ways);
            }
        }
    }
    // A promoted piece may promote again, so pass the counts back along the longest possible chain.
    for (std::size_t pass = 0; pass < tables.types.size(); ++pass) {
        for (std::size_t piece = 0; piece < tables.pieces.size(); ++piece) {
            int& most = tables.most_moves[type_of(static_cast<Piece>(piece))];
            for (const Promotion promotion : tables.pieces[piece].promotions) {
                most = std::max(most, tables.most_moves[promotion.becomes]);
            }
        }
    }
}

template <class Bits>
void draw_keys(Tables<Bits>& tables) {
    Random random(0);
    for (auto& squares : tables.piece_keys) std::ranges::generate(squares, [&] { return random.next(); });
    std::ranges::generate(tables.castling_keys, [&] { return random.next(); });
    std::ranges::generate(tables.en_passant_keys, [&] { return random.next(); });
    tables.black_key = random.next();
    tables.piece_keys[Piece::None].fill(0);
}

}  // namespace

template <class Bits>
Tables<Bits>::Tables(const Rules& source, const Setup& start)
    : rules(source),
      types(source.types()),
      king(source.type_with_key("king").value()),
      foot(source.foot_type().value_or(PieceType::None)),
      sliders(source) {
    compile_geometry(*this);
    for (const PieceType type : types) {
        for (const Color color : kColors) pieces.push_back(compile_piece<Bits>(rules, color, type));
        if (type == king || type == foot) continue;
        officers.push_back(type);
        traits[type].phase =
            static_cast<std::int16_t>((rough_worth(rules, rules.piece(type).movement) + 25) / 50);
    }
    for (const Occupant occupant : start.cells) opening_phase += traits[type_of(occupant.piece)].phase;
    opening_phase = std::max(opening_phase, 1);
    compile_families(*this, false);
    compile_families(*this, true);
    if (foot != PieceType::None) compile_foot(*this);
    count_most_moves(*this);
    find_harmless_pieces(*this);
    draw_keys(*this);
}

template struct Tables<Bitboard64>;
template struct Tables<Bitboard128>;

}  // namespace fairylab
