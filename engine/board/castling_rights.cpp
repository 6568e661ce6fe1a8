#include "engine/board/castling_rights.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace fairylab {
namespace {

bool holds_one_of(const Rules& rules, Occupant occupant, Color color, const ByColor<PieceKeys>& keys) {
    return occupant.piece != Piece::None && color_of(occupant.piece) == color &&
           rules.piece(type_of(occupant.piece)).is_in(keys[color]);
}

std::optional<Coord> outermost_partner(const Rules& rules, const Setup& setup, Color color, Coord king,
                                       bool kingside) {
    const int inward = kingside ? -1 : 1;
    const int first =
        kingside ? std::min(rules.kingside_partner_file, rules.files - 1) : rules.queenside_partner_file;
    for (Coord at{first, king.rank}; (king.file - at.file) * inward > 0; at.file += inward) {
        if (holds_one_of(rules, setup[at], color, rules.castling_partners)) return at;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Coord> castling_king(const Rules& rules, const Setup& setup, Color color) {
    std::optional<Coord> found;
    for (Coord at{0, rules.castling_rank_of(color)}; rules.contains(at); ++at.file) {
        if (holds_one_of(rules, setup[at], color, rules.castling_kings) &&
            (!found || at.file == rules.castling_king_file))
            found = at;
    }
    return found;
}

bool lacks_castling_pieces(const Rules& rules, Color color) {
    return rules.types_in(rules.castling_kings[color]).empty() ||
           rules.types_in(rules.castling_partners[color]).empty();
}

void read_castling_right(const Rules& rules, char right, Setup& setup) {
    const Color color = is_upper(right) ? Color::White : Color::Black;
    const char letter = to_lower(right);
    const bool by_side = letter == 'k' || letter == 'q';
    if (!by_side && !rules.contains({letter - 'a', 0})) refuse("expected K, Q, k, q, a file or '-'");
    // A child of chess that cannot castle inherits KQkq with the rest of the FEN.
    if (!rules.castling || lacks_castling_pieces(rules, color)) return;

    const auto king = castling_king(rules, setup, color);
    if (!king) refuse("the king is not on rank {}", rules.castling_rank_of(color) + 1);
    const auto partner = by_side ? outermost_partner(rules, setup, color, *king, letter == 'k')
                                 : Coord{letter - 'a', king->rank};
    if (!partner || partner == king || !holds_one_of(rules, setup[*partner], color, rules.castling_partners))
        refuse("no piece of castlingRookPieces stands on that side of the king");
    const bool kingside = partner->file > king->file;
    const int king_to = kingside ? rules.kingside_file : rules.queenside_file;
    if (!rules.contains({king_to, 0}) || !rules.contains({king_to + (kingside ? -1 : 1), 0}))
        refuse("castling would leave the board; set castling{}sideFile", kingside ? "King" : "Queen");
    for (const Coord other : setup.castling_partners) {
        if (color_of(setup[other].piece) == color && (other.file > king->file) == kingside)
            refuse("that side has a right already");
    }
    setup.castling_partners.push_back(*partner);
}

std::string castling_text(const Rules& rules, const Setup& setup) {
    std::vector<Coord> partners = setup.castling_partners;
    std::ranges::sort(partners, {}, [&](Coord at) { return std::pair(color_of(setup[at].piece), -at.file); });
    std::string text;
    for (const Coord partner : partners) {
        const Color color = color_of(setup[partner].piece);
        const Coord king = castling_king(rules, setup, color).value_or(partner);
        const bool kingside = partner.file > king.file;
        // A rook on file k cannot be named by its file, as K means the kingside.
        const bool by_side = (!rules.chess960 || partner.file_letter() == 'k') &&
                             outermost_partner(rules, setup, color, king, kingside) == partner;
        const char side = kingside ? 'k' : 'q';
        const char letter = by_side ? side : partner.file_letter();
        text += color == Color::White ? to_upper(letter) : letter;
    }
    return text.empty() ? "-" : text;
}

}  // namespace fairylab
