#include "engine/board/fen.hpp"

#include <algorithm>
#include <utility>

#include "engine/board/castling_rights.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr int kLargestCounter = 1'000'000;
constexpr std::size_t kLongestFen = 1000;
constexpr int kMostChecks = 99;

Piece read_letter(const Rules& rules, std::string_view text) {
    const auto type = rules.type_written_as(text[0]);
    if (!type) refuse("{} is not a piece of this game", quote(text.substr(0, 1)));
    return make_piece(is_upper(text[0]) ? Color::White : Color::Black, *type);
}

void read_hands(const Rules& rules, std::string_view text, Setup& setup) {
    if (text.empty() || text == "-") return;
    if (!rules.has_hands())
        refuse("there can be none {}", rules.drops.free ? "with freeDrops" : "without pieceDrops");
    for (; !text.empty(); text.remove_prefix(1)) {
        // SFEN writes two pawns as 2P.
        const auto digits = std::min(text.find_first_not_of("0123456789"), text.size() - 1);
        const int count = digits > 0 ? parse_number(text.substr(0, digits), 1, kMaxSquares) : 1;
        text.remove_prefix(digits);
        setup.hands[read_letter(rules, text)] += count;
    }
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
        } else if (text[0] == '*') {
            if (file < rules.files) setup.walls.set(Coord{file, rank}.cell());
            ++file;
            text.remove_prefix(1);
        } else {
            const Occupant occupant = take_occupant(rules, text);
            if (file < rules.files) setup[{file, rank}] = occupant;
            ++file;
        }
    }
    if (file != rules.files) refuse("it has {} squares, but the board has {} files", file, rules.files);
}

void read_board(const Rules& rules, std::string_view text, Setup& setup) {
    const auto bracket = std::min(text.find('['), text.size());
    auto rows = split(text.substr(0, bracket), '/');
    std::string_view hands;
    if (bracket < text.size()) {
        if (!text.ends_with(']')) refuse("the pieces in hand do not end in ']'");
        hands = text.substr(bracket + 1, text.size() - bracket - 2);
    } else if (rules.plays_from_hand() && std::ssize(rows) == rules.ranks + 1) {
        // Lichess writes the pieces in hand as one more rank.
        hands = rows.back();
        rows.pop_back();
    }
    at_place("pieces in hand", [&] { read_hands(rules, hands, setup); });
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

void read_en_passant(const Rules& rules, std::string_view field, Setup& setup) {
    for (std::string_view rest = field == "-" ? "" : field; !rest.empty();) {
        const auto at = take_coord(rules, rest);
        if (!at) refuse("the en passant field must be a square or '-', not {}", quote(field));
        setup.en_passant.push_back(*at);
    }
}

/// Reads `2+3`, the checks that are left, or Lichess's `+1+0`, the checks that were given out of three.
void read_checks(const Rules& rules, std::string_view field, Setup& setup) {
    if (!rules.check_counting) refuse("{} counts checks, but checkCounting is off", quote(field));
    const bool given = field.starts_with('+');
    const auto counts = split(field.substr(given), '+');
    if (counts.size() != 2) refuse("expected the checks left as in 3+3, not {}", quote(field));
    for (const Color color : kColors) {
        const int count = at_place(
            "checks", [&] { return parse_number(counts[index(color)], 0, given ? 3 : kMostChecks); });
        setup.checks_left[color] = given ? 3 - count : count;
    }
}

/// Reads the fields after the side to move. Each is known by its form, as games omit those that they lack.
void read_rights_and_counters(const Rules& rules, std::vector<std::string_view> fields, Setup& setup) {
    const auto counts_checks = [](std::string_view field) {
        return field.find('+') != std::string_view::npos;
    };
    if (rules.check_counting) {
        // A FEN without the field gets the counts of the game's starting position.
        setup.checks_left = {{1, 1}};
        const auto own = split_words(rules.start_fen);
        for (std::size_t i = 2; i < own.size(); ++i) {
            if (counts_checks(own[i])) read_checks(rules, own[i], setup);
        }
    }
    const auto checks = std::ranges::find_if(fields, counts_checks);
    if (checks != fields.end()) {
        // A child that turns the counting off inherits the field with the rest of the FEN.
        if (rules.check_counting || rules.start_fen.find(*checks) == std::string::npos)
            read_checks(rules, *checks, setup);
        fields.erase(checks);
    }
    // While a count runs, its limit stands in place of the en passant square, and its plies in that of the
    // clock.
    if (rules.counting != CountingRule::None && fields.size() > 1 && !is_digit(fields[0][0]) &&
        is_digit(fields[1][0])) {
        setup.count_limit =
            at_place("counting limit", [&] { return parse_number(fields[1], 0, kLongestCount); });
        fields[1] = "-";
    }
    for (const std::size_t place : {0, 1}) {
        if (fields.size() <= place || is_digit(fields[place][0]))
            fields.insert(fields.begin() + static_cast<int>(place), "-");
    }
    if (fields.size() > 4) refuse("{} comes after the move number", quote(fields[4]));
    fields.resize(4, "0");
    read_castling_field(rules, fields[0], setup);
    read_en_passant(rules, fields[1], setup);
    setup.halfmove_clock =
        at_place("halfmove clock", [&] { return parse_number(fields[2], 0, kLargestCounter); });
    if (setup.count_limit > 0)
        setup.counted_plies = std::min(std::exchange(setup.halfmove_clock, 0), kLongestCount + 1);
    // Many programs write 0 for the first move.
    setup.move_number =
        std::max(1, at_place("move number", [&] { return parse_number(fields[3], 0, kLargestCounter); }));
}

/// Shogi's SFEN has the hands as its third field, and `b` for the side that we call White.
bool is_sfen(const Rules& rules, std::span<const std::string_view> fields) {
    const bool has_hands = fields[0].ends_with(']') || std::ranges::count(fields[0], '/') >= rules.ranks;
    if (!rules.has_shogi_drops() || has_hands || fields.size() < 3 || fields.size() > 4) return false;
    if (fields.size() == 3 && fields[2] == "-")
        refuse(
            "it may be SFEN or FEN, which differ on who moves; add the move number to SFEN, or [] to a FEN's "
            "board");
    return !to_number<int>(fields[2]) && (fields.size() == 3 || to_number<int>(fields[3]));
}

void read_sfen_fields(const Rules& rules, std::span<const std::string_view> fields, Setup& setup) {
    setup.side_to_move = !setup.side_to_move;
    at_place("pieces in hand", [&] { read_hands(rules, fields[2], setup); });
    read_rights_and_counters(rules, {}, setup);
    if (fields.size() > 3)  // SFEN counts plies
        setup.move_number = std::max(
            1,
            (at_place("move number", [&] { return parse_number(fields[3], 0, kLargestCounter); }) + 1) / 2);
}

/// The turn that it is if White began.
int usual_turn(const Rules& rules, const Setup& setup) {
    return rules.turns.first_alike(2 * (setup.move_number - 1) + index(setup.side_to_move));
}

/// Reads what follows the side's letter. In `w.2` it is the second move of the turn; `w3` or `w3.2` also says
/// that this is the game's third turn, where the move number would say otherwise.
void read_turn(const Rules& rules, std::string_view text, Setup& setup) {
    const auto dot = std::min(text.find('.'), text.size());
    setup.turn = dot == 0
                     ? usual_turn(rules, setup)
                     : rules.turns.first_alike(parse_number(text.substr(0, dot), 1, kLargestCounter) - 1);
    if (dot < text.size())
        setup.moves_made = parse_number(text.substr(dot + 1), 1, rules.turns.length(setup.turn)) - 1;
}

std::string side_text(const Rules& rules, const Setup& setup) {
    std::string text = setup.side_to_move == Color::White ? "w" : "b";
    if (rules.turns.are_series() && rules.turns.first_alike(setup.turn) != usual_turn(rules, setup))
        text += std::to_string(setup.turn + 1);
    return setup.moves_made > 0 ? fmt::format("{}.{}", text, setup.moves_made + 1) : text;
}

void write_rank(const Rules& rules, const Setup& setup, int rank, std::string& text) {
    int gap = 0;
    for (int file = 0; file < rules.files; ++file) {
        const Occupant occupant = setup[{file, rank}];
        const bool is_wall = setup.walls[Coord{file, rank}.cell()];
        if (occupant.piece == Piece::None && !is_wall) {
            ++gap;
            continue;
        }
        if (gap > 0) text += std::to_string(std::exchange(gap, 0));
        text += is_wall ? "*" : occupant_text(rules, occupant);
    }
    if (gap > 0) text += std::to_string(gap);
}

}  // namespace

int Setup::count(Piece piece) const {
    return static_cast<int>(std::ranges::count(cells, piece, &Occupant::piece));
}

Setup parse_fen(const Rules& rules, std::string_view text) {
    if (text.size() > kLongestFen) refuse("longer than the limit of {} letters", kLongestFen);
    std::string plain = with_plain_typing(text);
    std::ranges::replace(plain, '_', ' ');  // as in Lichess's links
    auto fields = split_words(plain);
    if (!fields.empty() && (same_ignoring_case(fields[0], "fen") || same_ignoring_case(fields[0], "sfen")))
        fields.erase(fields.begin());
    if (fields.size() < 2) refuse("expected at least the board and the side to move");
    Setup setup;
    read_board(rules, fields[0], setup);
    // Xiangqi's first player is Red.
    const std::string side = to_lower(fields[1].substr(0, rules.turns.are_series() ? 1 : fields[1].size()));
    if (side != "w" && side != "r" && side != "b")
        refuse("the side to move must be w or b, not {}", quote(fields[1]));
    setup.side_to_move = side == "b" ? Color::Black : Color::White;
    // Fairy-Stockfish never takes a startFen for SFEN.
    if (!text.starts_with(rules.start_fen) && is_sfen(rules, fields)) {
        read_sfen_fields(rules, fields, setup);
    } else {
        read_rights_and_counters(rules, {fields.begin() + 2, fields.end()}, setup);
    }
    if (rules.turns.are_series())
        at_place("side to move " + quote(fields[1]), [&] { read_turn(rules, fields[1].substr(1), setup); });
    return setup;
}

char cased(Color color, char letter) {
    return color == Color::White ? to_upper(letter) : to_lower(letter);
}

Occupant take_occupant(const Rules& rules, std::string_view& text) {
    const bool promoted = text.starts_with('+');
    if (promoted) text.remove_prefix(1);
    if (promoted && (text.empty() || !is_letter(text[0]))) refuse("'+' must come before a piece, as in +P");
    const Piece piece = read_letter(rules, text);
    text.remove_prefix(1);
    if (!promoted) {
        const bool marked = text.starts_with('~');
        text.remove_prefix(marked);
        return {piece, PieceType::None, marked && rules.drops.demotes_captures()};
    }
    const auto form = rules.promoted_form(type_of(piece));
    if (!form)
        refuse("'+' stands before the {}, which has no promoted form", rules.piece(type_of(piece)).name);
    return {make_piece(color_of(piece), *form), type_of(piece)};
}

std::string occupant_text(const Rules& rules, Occupant occupant) {
    const bool promoted = occupant.promoted_from != PieceType::None;
    const char letter =
        cased(color_of(occupant.piece),
              rules.piece(promoted ? occupant.promoted_from : type_of(occupant.piece)).letter);
    if (promoted) return {'+', letter};
    return occupant.was_pawn ? std::string{letter, '~'} : std::string{letter};
}

std::string hand_text(const Rules& rules, const Setup& setup, Color color) {
    std::string text;
    for (const PieceType type : rules.types())
        text.append(setup.hands[make_piece(color, type)], cased(color, rules.piece(type).letter));
    return text;
}

std::string write_fen(const Rules& rules, const Setup& setup) {
    std::string text;
    text.reserve(128);
    for (int rank = rules.ranks - 1; rank >= 0; --rank) {
        write_rank(rules, setup, rank, text);
        if (rank > 0) text += '/';
    }
    const auto out = std::back_inserter(text);
    if (rules.has_hands())
        fmt::format_to(out, "[{}{}]", hand_text(rules, setup, Color::White),
                       hand_text(rules, setup, Color::Black));
    fmt::format_to(out, " {} {} ", side_text(rules, setup), castling_text(rules, setup));
    if (setup.count_limit > 0) {
        text += std::to_string(setup.count_limit);
    } else {
        for (const Coord at : setup.en_passant) text += at.name();
        if (setup.en_passant.empty()) text += '-';
    }
    if (rules.check_counting)
        fmt::format_to(out, " {}+{}", setup.checks_left[Color::White], setup.checks_left[Color::Black]);
    fmt::format_to(out, " {} {}", setup.count_limit > 0 ? setup.counted_plies : setup.halfmove_clock,
                   setup.move_number);
    return text;
}

}  // namespace fairylab
