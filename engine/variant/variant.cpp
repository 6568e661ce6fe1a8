#include "engine/variant/variant.hpp"

#include "engine/board/position.hpp"
#include "engine/variant/definition.hpp"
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

template <class Bits>
Variant::AnyTables compile(const Rules& rules, const Setup& start) {
    auto tables = std::make_shared<const Tables<Bits>>(rules, start);
    [[maybe_unused]] const Position<Bits> checked(*tables, start);
    return tables;
}

}  // namespace

Variant::Variant(Rules rules) : rules_(std::move(rules)) {
    check_consistency(rules_);
    at_place("startFen " + quote(rules_.start_fen), [&] {
        const Setup start = parse_fen(rules_, rules_.start_fen);
        const bool fits_64 = rules_.files <= 8 && rules_.ranks <= 8;
        tables_ = fits_64 ? compile<Bitboard64>(rules_, start) : compile<Bitboard128>(rules_, start);
        rules_.start_fen = write_fen(rules_, start);
    });
    hash_ = rules_hash(rules_);
}

}  // namespace fairylab
