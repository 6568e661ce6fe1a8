#include "engine/variant/variant.hpp"

#include "engine/board/position.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/option_values.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

void check_consistency(const Rules& rules) {
    const auto king = rules.type_with_key("king");
    if (!king) refuse("there is no king; games without one are not supported");
    if (rules.promoted_form(*king)) refuse("promotedPieceType: a king that promotes is not supported");
    for (const PieceType type : rules.types()) {
        if (rules.promoted_form(type) == king)
            refuse("promotedPieceType: promotion to a king is not supported");
    }
    for (const Color color : kColors) {
        for (const char* key : {"king", "pawn"}) {
            if (rules.promotion_choices[color].contains(key)) {
                refuse("promotionPieceTypes: promotion to a {} is not supported", key);
            }
            if (rules.castling && rules.castling_partners[color].contains(key)) {
                refuse("castlingRookPieces: castling with a {} is not supported", key);
            }
        }
    }
}

/// Regions stay where they are when the board changes size, which is easy to forget.
void doubt_region(Rules& rules, const std::string& option, const ByColor<Region>& regions) {
    const std::vector<Coord> squares = rules.squares();
    const auto white_has = [&](Coord at) { return regions[Color::White][at.cell()]; };
    const auto mirrored = [&](Coord at) {
        return white_has(at) == regions[Color::Black][Coord{at.file, rules.ranks - 1 - at.rank}.cell()];
    };
    const auto turned = [&](Coord at) {
        return white_has(at) ==
               regions[Color::Black][Coord{rules.files - 1 - at.file, rules.ranks - 1 - at.rank}.cell()];
    };
    const bool off_board = regions[Color::White].any() && std::ranges::none_of(squares, white_has);
    if (!off_board && (std::ranges::all_of(squares, mirrored) || std::ranges::all_of(squares, turned)))
        return;
    rules.doubts.push_back(
        fmt::format("on this board {0}White is {1} and {0}Black is {2}; regions do not move with maxRank",
                    option, quote(option_values::write_region(rules, regions[Color::White])),
                    quote(option_values::write_region(rules, regions[Color::Black]))));
}

template <class Bits>
Variant::AnyTables compile(const Rules& rules, const Setup& start) {
    auto tables = std::make_shared<const Tables<Bits>>(rules, start);
    [[maybe_unused]] const Position<Bits> checked(*tables, start);
    return tables;
}

}  // namespace

Variant::Variant(Rules rules) : rules_(std::move(rules)) {
    check_consistency(rules_);
    const bool has_pawn = rules_.type_with_key("pawn").has_value();
    if (has_pawn || !rules_.promoted_forms.empty())
        doubt_region(rules_, "promotionRegion", rules_.promotion_region);
    if (has_pawn && rules_.double_step) doubt_region(rules_, "doubleStepRegion", rules_.double_step_region);
    at_place("startFen " + quote(rules_.start_fen), [&] {
        const Setup start = parse_fen(rules_, rules_.start_fen);
        const bool fits_64 = rules_.files <= 8 && rules_.ranks <= 8;
        tables_ = fits_64 ? compile<Bitboard64>(rules_, start) : compile<Bitboard128>(rules_, start);
        rules_.start_fen = write_fen(rules_, start);
    });
    hash_ = rules_hash(rules_);
}

}  // namespace fairylab
