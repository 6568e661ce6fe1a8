#include "engine/board/fen.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr int kLargestCounter = 1'000'000;

Color color_of_letter(char letter) {
    return is_upper(letter) ? Color::White : Color::Black;
}

char cased(char letter, Color color) {
    return color == Color::White ? to_upper(letter) : to_lower(letter);
}

/// Takes one piece, such as `N` or `+p`, off the front of `text`.
Occupant read_occupant(const Rules& rules, std::string_view& text) {
    const bool promoted = text.starts_with('+');
    if (promoted) text.remove_prefix(1);
    if (promoted && (text.empty() || !is_letter(text[0]))) refuse("'+' must come before a piece, as in +P");
    if (text[0] == '[' || text[0] == '~')
        refuse("'{}' belongs to games with drops, which are not supported", text[0]);
    const auto type = rules.type_with_letter(text[0]);
    if (!type) refuse("{} is not a piece of this game", quote(text.substr(0, 1)));
    const Color color = color_of_letter(text[0]);
    text.remove_prefix(1);
    if (!promoted) return {make_piece(color, *type)};
    const auto form = rules.promoted_form(*type);
    if (!form) refuse("'+' stands before the {}, which has no promoted form", rules.piece(*type).name);
    return {make_piece(color, *form), *type};
}

void read_rank(const Rules& rules, std::string_view text, int rank, Setup& setup) {
    int file = 0;
    while (!text.empty()) {
        if (is_digit(text[0])) {
            const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
            const int gap = to_number<int>(digits).value_or(0);
            if (gap < 1 || gap > 99) refuse("{} is not a number of empty squares", quote(digits));
            file += gap;
            text.remove_prefix(digits.size());
        } else {
            const Occupant occupant = read_occupant(rules, text);
            if (file < rules.files) setup[{file, rank}] = occupant;
            ++file;
        }
        if (file > rules.files && text.size() > 99) break;
    }
    if (file != rules.files) refuse("it has {} squares, but the board has {} files", file, rules.files);
}

void read_board(const Rules& rules, std::string_view text, Setup& setup) {
    const auto rows = split(text, '/');
    if (std::ssize(rows) != rules.ranks)
        refuse("it has {} ranks, but the board has {}", rows.size(), rules.ranks);
    for (int rank = rules.ranks - 1; rank >= 0; --rank) {
        try {
            read_rank(rules, rows[rules.ranks - 1 - rank], rank, setup);
        } catch (const InputError& error) {
            refuse("rank {}: {}", rank + 1, error.what());
        }
    }
}

std::optional<int> king_file_at_home(const Rules& rules, const Setup& setup, Color color) {
    for (int file = 0; file < rules.files; ++file) {
        const Piece piece = setup[{file, rules.back_rank(color)}].piece;
        if (piece != Piece::None && color_of(piece) == color && rules.piece(type_of(piece)).is_king())
            return file;
    }
    return std::nullopt;
}

bool is_partner(const Rules& rules, const Setup& setup, Color color, Coord at) {
    const Piece piece = setup[at].piece;
    return piece != Piece::None && color_of(piece) == color &&
           rules.castling_partners[color].contains(rules.piece(type_of(piece)).key);
}

std::optional<Coord> outermost_partner(const Rules& rules, const Setup& setup, Color color, int king,
                                       bool kingside) {
    for (int file = kingside ? rules.files - 1 : 0; file != king; file += kingside ? -1 : 1) {
        if (const Coord at{file, rules.back_rank(color)}; is_partner(rules, setup, color, at)) return at;
    }
    return std::nullopt;
}

void read_castling_right(const Rules& rules, char right, Setup& setup) {
    const Color color = color_of_letter(right);
    const char letter = to_lower(right);
    const bool by_side = letter == 'k' || letter == 'q';
    const Coord named{letter - 'a', rules.back_rank(color)};
    if (!by_side && !rules.contains(named)) refuse("expected K, Q, k, q, a file or '-'");
    // A child of chess that turns castling off inherits KQkq with the rest of the FEN.
    if (!rules.castling) return;

    const auto king = king_file_at_home(rules, setup, color);
    if (!king) refuse("the king is not on rank {}", named.rank + 1);
    const auto partner = by_side ? outermost_partner(rules, setup, color, *king, letter == 'k') : named;
    if (!partner || !is_partner(rules, setup, color, *partner)) {
        refuse("no piece of castlingRookPieces stands on that side of the king");
    }
    const bool kingside = partner->file > *king;
    const int king_to = kingside ? rules.kingside_file : rules.queenside_file;
    if (!rules.contains({king_to, 0}) || !rules.contains({king_to + (kingside ? -1 : 1), 0})) {
        refuse("castling would leave the board; set castling{}sideFile", kingside ? "King" : "Queen");
    }
    for (const Coord other : setup.castling_partners) {
        if (other.rank == partner->rank && (other.file > *king) == kingside)
            refuse("that side has a right already");
    }
    setup.castling_partners.push_back(*partner);
}

std::string castling_text(const Rules& rules, const Setup& setup) {
    std::vector<Coord> partners = setup.castling_partners;
    std::ranges::sort(partners, {}, [](Coord at) { return std::pair(at.rank, -at.file); });
    std::string text;
    for (const Coord partner : partners) {
        const Color color = color_of(setup[partner].piece);
        const int king = king_file_at_home(rules, setup, color).value_or(0);
        const bool kingside = partner.file > king;
        const bool outermost = outermost_partner(rules, setup, color, king, kingside) == partner;
        const char side = kingside ? 'k' : 'q';
        text += cased(outermost ? side : partner.file_letter(), color);
    }
    return text.empty() ? "-" : text;
}

void write_rank(const Rules& rules, const Setup& setup, int rank, std::string& text) {
    int gap = 0;
    for (int file = 0; file < rules.files; ++file) {
        const auto [piece, promoted_from] = setup[{file, rank}];
        if (piece == Piece::None) {
            ++gap;
            continue;
        }
        if (gap > 0) text += std::to_string(std::exchange(gap, 0));
        if (promoted_from != PieceType::None) text += '+';
        const PieceType shown = promoted_from != PieceType::None ? promoted_from : type_of(piece);
        text += cased(rules.piece(shown).letter, color_of(piece));
    }
    if (gap > 0) text += std::to_string(gap);
}

}  // namespace

Setup parse_fen(const Rules& rules, std::string_view text) {
    auto fields = split_words(text);
    if (fields.size() < 2 || fields.size() > 6) {
        refuse("expected 2 to 6 fields (board, side to move, castling, en passant, clock, move), not {}",
               fields.size());
    }
    constexpr std::array<std::string_view, 6> kDefaults{"", "", "-", "-", "0", "1"};
    fields.insert(fields.end(), kDefaults.begin() + std::ssize(fields), kDefaults.end());

    Setup setup;
    read_board(rules, fields[0], setup);
    const std::string side = to_lower(fields[1]);
    if (side != "w" && side != "b") refuse("the side to move must be w or b, not {}", quote(fields[1]));
    setup.side_to_move = side == "w" ? Color::White : Color::Black;
    if (fields[2] != "-") {
        for (const char& right : fields[2]) {
            at_place("castling right " + quote({&right, 1}),
                     [&] { read_castling_right(rules, right, setup); });
        }
    }
    if (fields[3] != "-") {
        setup.en_passant = parse_coord(fields[3]);
        if (!setup.en_passant || !rules.contains(*setup.en_passant)) {
            refuse("the en passant field must be a square or '-', not {}", quote(fields[3]));
        }
    }
    setup.halfmove_clock =
        at_place("halfmove clock", [&] { return parse_number(fields[4], 0, kLargestCounter); });
    // Many programs write 0 for the first move.
    setup.move_number =
        std::max(1, at_place("move number", [&] { return parse_number(fields[5], 0, kLargestCounter); }));
    return setup;
}

std::string write_fen(const Rules& rules, const Setup& setup) {
    std::string text;
    text.reserve(128);
    for (int rank = rules.ranks - 1; rank >= 0; --rank) {
        write_rank(rules, setup, rank, text);
        if (rank > 0) text += '/';
    }
    fmt::format_to(std::back_inserter(text), " {} {} {} {} {}",
                   setup.side_to_move == Color::White ? 'w' : 'b', castling_text(rules, setup),
                   setup.en_passant ? setup.en_passant->name() : "-", setup.halfmove_clock,
                   setup.move_number);
    return text;
}

}  // namespace fairylab
