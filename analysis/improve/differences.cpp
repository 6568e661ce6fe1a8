#include "analysis/improve/differences.hpp"

#include "engine/board/fen.hpp"
#include "engine/variant/description.hpp"

namespace fairylab {

std::string pieces_changed(const Rules& before, const Rules& after) {
    std::string letters;
    for (const PieceType type : after.types()) {
        const PieceRule& piece = after.piece(type);
        const std::optional<PieceType> old = before.type_with_letter(piece.letter);
        if (!old || before.piece(*old).movement != piece.movement ||
            role_notes(before, *old) != role_notes(after, type))
            letters += piece.letter;
    }
    return letters;
}

std::vector<Coord> squares_changed(const Rules& before, const Rules& after) {
    const Setup old_array = parse_fen(before, before.start_fen);
    const Setup array = parse_fen(after, after.start_fen);
    const std::string letters = pieces_changed(before, after);
    Region roles;
    for (const Color color : kColors)
        roles |= (before.flag.region[color] ^ after.flag.region[color]) |
                 (before.promotion_region[color] ^ after.promotion_region[color]);
    std::vector<Coord> squares = after.squares();
    const auto symbol = [](const Rules& rules, Occupant occupant) {
        return occupant.piece == Piece::None ? "" : occupant_text(rules, occupant);
    };
    std::erase_if(squares, [&](Coord at) {
        const Piece piece = array[at].piece;
        return symbol(after, array[at]) == symbol(before, old_array[at]) && !roles[at.cell()] &&
               (piece == Piece::None ||
                letters.find(after.piece(type_of(piece)).letter) == std::string::npos);
    });
    return squares;
}

double army_worth(const Rules& rules, Color color, const std::function<double(const PieceRule&)>& worth) {
    const Setup array = parse_fen(rules, rules.start_fen);
    double total = 0;
    for (const PieceType type : rules.types()) {
        const Piece piece = make_piece(color, type);
        if (const int count = array.count(piece) + array.hands[piece]; count > 0 && !rules.is_royal(type))
            total += count * worth(rules.piece(type));
    }
    return total;
}

}  // namespace fairylab
