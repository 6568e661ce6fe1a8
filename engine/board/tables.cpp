#include "engine/board/tables.hpp"

#include <algorithm>

#include "engine/board/dead_position.hpp"
#include "engine/variant/worth.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

template <class Bits>
Bits bits_along(const std::vector<Coord>& squares) {
    Bits bits;
    for (const Coord at : squares) bits |= Bits(square_at<Bits>(at));
    return bits;
}

/// A soldier only steps forward until it reaches its rank.
bool is_held_back(const Rules& rules, Piece piece, Coord from, Step step) {
    return step.files != 0 && rules.piece(type_of(piece)).key == "soldier" &&
           std::abs(from.rank - rules.back_rank(color_of(piece))) + 1 < rules.soldier_rank;
}

template <class Bits>
PieceTables<Bits> compile_piece(const Rules& rules, Color color, PieceType type) {
    const PieceRule& rule = rules.piece(type);
    PieceTables<Bits> piece;
    piece.captures = compile_attack_table<Bits>(rules, make_piece(color, type), rule.movement.captures);
    piece.quiet = compile_attack_table<Bits>(rules, make_piece(color, type), rule.movement.quiet);
    piece.divergent = rule.movement.captures != rule.movement.quiet;
    piece.makes_progress = rule.is_in(rules.progress_pieces[color]);

    if (rules.promotes_by_choice(color, type)) {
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
        const auto leads_on = [&](Step step) {
            return !rules.path(coord_of<Bits>(square), step, color).empty();
        };
        if (!rules.immobility_illegal || std::ranges::any_of(rule.movement.quiet, leads_on))
            piece.may_stop |= Bits(square);
    }
    piece.restricted = piece.promotion_zone.any() || piece.may_stop != board;
    return piece;
}

/// Sorts the types into families by their capturing leaps, or by their capturing slides.
template <class Bits>
void compile_families(Tables<Bits>& tables, bool slides) {
    auto& families = slides ? tables.slide_families : tables.leap_families;
    for (const PieceType type : tables.types) {
        Family<Bits> family;
        for (const Color color : kColors) {
            for (const Square from : tables.board) {
                const Reach<Bits>& reach = tables.of(make_piece(color, type)).captures.from[from];
                for (const Square to : slides ? reach.slides : reach.leaps)
                    family.origins[color][to] |= Bits(from);
            }
        }
        if (family == Family<Bits>()) continue;
        const auto place = std::ranges::find(families, family) - families.begin();
        (slides ? tables.traits[type].slide_family : tables.traits[type].leap_family) =
            static_cast<std::uint8_t>(place);
        if (place == std::ssize(families)) families.push_back(family);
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
        if (rules.castling)
            tables.castling_rank[color] = bits_of<Bits>(rules, whole_rank(rules.castling_rank_of(color)));
}

template <class Bits>
void compile_pawn(Tables<Bits>& tables) {
    const Rules& rules = tables.rules;
    const PieceRule& rule = rules.piece(tables.pawn_like);
    for (const Step step : rule.movement.captures)
        (step.files == 0 ? tables.pawn_takes_ahead : tables.pawn_takes_diagonally) = true;
    for (const Color color : kColors) {
        if (rule.is_chess_pawn() && rules.double_step) {
            tables.double_step_region[color] = bits_of<Bits>(rules, rules.double_step_region[color]);
        }
        const PieceTables<Bits>& pawn_like = tables.of(make_piece(color, tables.pawn_like));
        for (const Square from : tables.board) {
            Bits reach = pawn_like.captures.from[from].leaps;
            const int steps = tables.double_step_region[color].has(from) ? 2 : 1;
            for (const Coord to : rules.path(coord_of<Bits>(from), {0, 1, steps}, color))
                reach |= Bits(square_at<Bits>(to));
            if ((reach & (pawn_like.promoting(from) | ~pawn_like.may_stop)).empty())
                tables.plain_pawn_squares[color] |= Bits(from);
        }
    }
}

template <class Bits>
void count_most_moves(Tables<Bits>& tables) {
    for (const PieceType type : tables.types) {
        for (const Color color : kColors) {
            const PieceTables<Bits>& piece = tables.of(make_piece(color, type));
            for (const Square from : tables.board) {
                int initial_moves = 0;
                for (const Step step : tables.rules.piece(type).movement.initial)
                    initial_moves +=
                        static_cast<int>(tables.rules.path(coord_of<Bits>(from), step, color).size());
                constexpr int kSpecialMoves = 2;  // castling, or a double step
                const int targets = (piece.captures.span(from) | piece.quiet.span(from)).count() +
                                    kSpecialMoves + initial_moves;
                const int ways = 1 + static_cast<int>(piece.promotions.size()) + tables.rules.demotion;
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
Bits bits_of(const Rules& rules, const Region& region) {
    std::vector<Coord> squares = rules.squares();
    std::erase_if(squares, [&](Coord at) { return !region[at.cell()]; });
    return bits_along<Bits>(squares);
}

template <class Bits>
AttackTable<Bits> compile_attack_table(const Rules& rules, Piece piece, const std::vector<Step>& steps) {
    const Color color = color_of(piece);
    const Bits landings = bits_of<Bits>(rules, rules.mobility_region(color, type_of(piece)));
    AttackTable<Bits> table;
    for (const Step step : steps) {
        if (!step.is_plain()) {
            table.trails.resize(Bits::kSquares);
        } else if (step.slides()) {
            (step.files != 0 && step.ranks != 0 ? table.slides_diagonally : table.slides_straight) = true;
        }
        for (const Coord from : rules.squares()) {
            const std::vector<Coord> path = rules.path(from, step, color);
            if (path.empty() || is_held_back(rules, piece, from, step)) continue;
            const Bits ray = bits_along<Bits>(path);
            const Square square = square_at<Bits>(from);
            if (step.is_plain()) {
                (step.slides() ? table.from[square].slides : table.from[square].leaps) |= ray & landings;
            } else {
                table.trails[index(square)].push_back({bits_along<Bits>(Rules::gate(from, step, color)), ray,
                                                       ray & landings, step.way,
                                                       path.front().cell() <= path.back().cell()});
            }
        }
    }
    return table;
}

template <class Bits>
Tables<Bits>::Tables(const Rules& source, const Setup& start)
    : rules(source),
      types(source.types()),
      king(source.type_with_key("king").value_or(PieceType::None)),
      pawn_like(source.pawn_like_type().value_or(PieceType::None)),
      sliders(source) {
    compile_geometry(*this);
    for (const PieceType type : types) {
        for (const Color color : kColors) pieces.push_back(compile_piece<Bits>(rules, color, type));
        if (type == king || type == pawn_like) continue;
        non_pawns.push_back(type);
        traits[type].phase =
            static_cast<std::int16_t>((rough_worth(rules, rules.piece(type).movement) + 25) / 50);
    }
    for (const Occupant occupant : start.cells) opening_phase += traits[type_of(occupant.piece)].phase;
    for (const PieceType type : types)
        opening_phase += traits[type].phase * (start.hands[make_piece(Color::White, type)] +
                                               start.hands[make_piece(Color::Black, type)]);
    opening_phase = std::max(opening_phase, 1);
    compile_families(*this, false);
    compile_families(*this, true);
    if (pawn_like != PieceType::None) compile_pawn(*this);
    count_most_moves(*this);
    find_harmless_pieces(*this);
    draw_keys(*this);
}

template struct Tables<Bitboard64>;
template struct Tables<Bitboard128>;
template Bitboard128 bits_of(const Rules&, const Region&);
template AttackTable<Bitboard128> compile_attack_table(const Rules&, Piece, const std::vector<Step>&);

}  // namespace fairylab
