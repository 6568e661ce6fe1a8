// Reads moves in the many ways that they are written. notation.cpp has the one way that we write them.
#include <algorithm>
#include <functional>

#include "engine/board/notation.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

using Moves = std::vector<Move>;

/// Where one ends in another, the longer comes first.
constexpr std::array kAnnotations{"+/-",  "-/+", "+/=", "=/+", "+=",   "=+", "+-", "-+", "!", "?", "#", ":",
                                  "e.p.", "e.p", "ep",  "ch",  "mate", "±",  "∓",  "⩲",  "⩱", "∞", "†", "‡",
                                  "□",    "⊕",   "⨀",   "→",   "↑",    "⇆",  "‼",  "⁇",  "⁉", "⁈"};

bool take_suffix(std::string_view& text, std::string_view suffix) {
    const bool found = text.ends_with(suffix);
    if (found) text.remove_suffix(suffix.size());
    return found;
}

bool take_annotation(std::string_view& text) {
    return !text.empty() && !is_digit(text.back()) &&
           // Signs such as ± are lost in a file that is not Unicode.
           (take_suffix(text, kUnreadable) ||
            std::ranges::any_of(kAnnotations, [&](const char* mark) { return take_suffix(text, mark); }));
}

/// Takes the last character if it is one of those that `fits`, and returns it, or else 0.
char take_last(std::string_view& text, auto fits) {
    if (text.empty() || !fits(text.back())) return 0;
    const char last = text.back();
    text.remove_suffix(1);
    return last;
}

bool take_one_of(std::string_view& text, std::string_view marks) {
    return take_last(text, [&](char c) { return marks.find(c) != std::string_view::npos; }) != 0;
}

std::optional<int> take_rank(std::string_view& text) {
    const std::string_view digits = text.substr(text.find_last_not_of("0123456789") + 1);
    text.remove_suffix(digits.size());
    return digits.empty() ? std::nullopt : std::optional(to_number<int>(digits).value_or(0) - 1);
}

std::optional<int> take_file(std::string_view& text) {
    const char letter = take_last(text, is_lower);
    return letter != 0 ? std::optional(letter - 'a') : std::nullopt;
}

/// What the text of a move says, before any position is asked.
struct WrittenMove {
    std::optional<bool> castles_kingside;
    bool drops = false;
    bool captures = false;
    bool has_promoted = false;  ///< the piece is written as `+B`
    bool has_plus = false;
    bool demotes = false;
    std::optional<PieceType> piece;
    std::optional<PieceType> becomes;
    std::optional<int> file;
    std::optional<int> rank;
    Coord to{};
    bool stays = false;  ///< it names no piece's move: it is a pass, or a wall alone
    std::optional<Coord> wall;
    std::optional<Coord> gate;     ///< where a piece comes in after castling
    std::optional<Coord> victim;   ///< what it takes in passing
    std::optional<Coord> king_to;  ///< which way it castles, where a wing has several

    [[nodiscard]] bool is_by_squares() const { return !piece && file && rank; }
};

std::optional<bool> castling_side(std::string_view text) {
    if (text.find_first_not_of("Oo0-") != std::string_view::npos) return std::nullopt;
    const auto noughts = std::ssize(text) - std::ranges::count(text, '-');
    return noughts == 2 || noughts == 3 ? std::optional(noughts == 2) : std::nullopt;
}

Coord take_square(std::string_view& text) {
    const int rank = take_rank(text).value_or(-1);
    return {take_file(text).value_or(-1), rank};
}

/// Takes `,e5` or `,e4e5` for a wall, or `/He1` for a piece that comes in after castling.
void take_second_square(const Rules& rules, std::string_view& text, WrittenMove& move) {
    std::string_view rest = text;
    const Coord at = take_square(rest);
    if (!rules.contains(at)) return;
    if (rules.walls.exist() && rest.find(',') != std::string_view::npos) {
        if (!rest.ends_with(',')) take_square(rest);
        if (!take_suffix(rest, ",")) return;
        move.wall = at;
        text = rest;
    } else if (rules.seirawan_gating && rest.size() > 2 && rest[rest.size() - 2] == '/') {
        move.gate = at;
        text = rest;
    }
}

/// Takes the `xe4` of `Lxe4-e5`, or the `e4,e4` of `d3e4,e4e5`.
std::optional<Coord> take_victim(const Rules& rules, std::string_view& text) {
    std::string_view rest = text;
    const Coord at = take_square(rest);
    const bool is_victim = take_suffix(rest, ",") ? take_square(rest) == at : take_one_of(rest, "x:");
    if (!rules.contains(at) || !is_victim || !rules.has_captures_in_passing()) return std::nullopt;
    text = rest;
    return at;
}

/// Reads from the end, where the form is surest.
std::optional<WrittenMove> read_move(const Rules& rules, std::string_view text) {
    WrittenMove move;
    while (true) {
        if (take_annotation(text)) continue;
        if (!take_suffix(text, "+")) break;
        move.has_plus = true;
    }
    take_suffix(text, "=");
    take_second_square(rules, text, move);
    move.stays =
        (move.wall && text.empty()) || same_ignoring_case(text, "pass") || text == "--" || text == "@@@@";
    if (move.stays || (move.castles_kingside = castling_side(text))) return move;
    move.demotes = take_suffix(text, "-");
    take_suffix(text, ")");
    if (const char letter = take_last(text, is_letter)) {
        if (!(move.becomes = rules.type_written_as(letter))) return std::nullopt;
        take_one_of(text, "=/(");
        if (rules.seirawan_gating && (move.castles_kingside = castling_side(text))) return move;
    }
    move.to = take_square(text);
    if (rules.contains(move.to) && (move.castles_kingside = castling_side(text))) {
        move.king_to = move.to;
        return move;
    }
    move.drops = take_one_of(text, "@*");
    if (!move.drops) {
        move.captures = take_one_of(text, "x:");
        take_one_of(text, "-");
        move.victim = take_victim(rules, text);
        move.rank = take_rank(text);
        move.file = take_file(text);
    }
    if (const char letter = move.drops ? take_last(text, is_letter) : take_last(text, is_upper)) {
        if (!(move.piece = rules.type_written_as(letter))) return std::nullopt;
        move.has_promoted = take_suffix(text, "+");
    }
    const bool on_board =
        rules.contains(move.to) && rules.contains({move.file.value_or(0), move.rank.value_or(0)});
    return text.empty() && on_board ? std::optional(move) : std::nullopt;
}

/// Whether a move that names no piece may be this one's.
bool goes_without_letter(const Game& game, PieceType type) {
    const Rules& rules = game.rules();
    return rules.promotes_by_choice(game.side_to_move(), type) || rules.piece(type).key == "soldier" ||
           type == rules.pawn_like_type();
}

bool fits_piece(const Game& game, const WrittenMove& written, Move move) {
    const Rules& rules = game.rules();
    const PieceType type = move.drops() ? move.becomes() : game.mover(move);
    if (move.drops() && written.has_promoted != (move.kind() == MoveKind::PromotedDrop)) return false;
    if (written.has_promoted && !move.drops()) return type == rules.promoted_form(*written.piece);
    if (written.piece) return type == written.piece;
    if (written.is_by_squares()) return true;
    // In SAN, d5 is never exd5.
    if (rules.piece(type).is_chess_pawn()) return !game.is_capture(move) || written.captures || written.file;
    return goes_without_letter(game, type);
}

bool fits_second_square(const Game& game, const WrittenMove& written, Move move) {
    if (const auto wall = game.wall(move))
        return written.wall ? written.wall == game.coord(*wall) : move.kind() != MoveKind::Wall;
    // A move with no wall may have the a1 that stands for none.
    if (written.wall) return written.wall == Coord{0, 0};
    if (!game.gated(move)) return !written.castles_kingside || !written.becomes;
    const Coord gate = game.coord(move.second_square());
    return written.becomes == move.becomes() && written.gate.value_or(gate) == gate &&
           (!written.is_by_squares() || gate == Coord{*written.file, *written.rank});
}

bool fits(const Game& game, const WrittenMove& written, Move move) {
    if (!fits_second_square(game, written, move)) return false;
    if (written.stays) return move.kind() >= MoveKind::Pass;
    const bool castles = move.kind() == MoveKind::Castling;
    if (written.castles_kingside)
        return castles && *written.castles_kingside == (move.to() > move.from()) &&
               (!written.king_to || written.king_to == game.coord(game.castled_squares(move).first));
    const auto victim = game.taken_in_passing(move);
    if (written.victim && (!victim || game.coord(*victim) != written.victim)) return false;
    const Square to = game.square(written.to);
    if (move.kind() == MoveKind::Wall)
        return to == game.visit([](const auto& position) { return position.anchor_of(MoveKind::Wall); });
    if (castles && game.gated(move) && move.second_square() == move.to())
        return written.is_by_squares() && to == move.from();
    if (move.to() != to && !(castles && game.castled_squares(move).first == to)) return false;
    const Coord from = game.coord(move.from());
    return move.drops() == written.drops && written.file.value_or(from.file) == from.file &&
           written.rank.value_or(from.rank) == from.rank &&
           (!written.captures || castles || game.is_capture(move)) &&
           (!written.becomes || game.gated(move) || (move.promotes() && move.becomes() == written.becomes)) &&
           (!written.demotes || move.kind() == MoveKind::Demotion) && fits_piece(game, written, move);
}

/// Keeps the moves that pass the test, if any does.
void prefer(Moves& moves, auto test) {
    if (moves.size() > 1 && std::ranges::any_of(moves, test)) std::erase_if(moves, std::not_fn(test));
}

Moves moves_that_fit(const Game& game, const WrittenMove& written, PlusSign plus) {
    Moves moves;
    std::ranges::copy_if(game.legal_moves(), std::back_inserter(moves),
                         [&](Move move) { return fits(game, written, move); });
    prefer(moves, [](Move move) { return move.kind() != MoveKind::Castling; });
    prefer(moves, [&](Move move) { return !game.taken_in_passing(move); });
    const auto is_of_pawn = [&](Move move) { return game.rules().piece(game.mover(move)).is_chess_pawn(); };
    if (!written.piece) prefer(moves, is_of_pawn);
    const auto only_checks = [&](Move move) {
        return !move.promotes() && played(game, std::array{move}).in_check();
    };
    if (written.has_plus && moves.size() > 1 &&
        (plus == PlusSign::Promotion || written.is_by_squares() || std::ranges::none_of(moves, only_checks)))
        prefer(moves, [](Move move) { return move.kind() == MoveKind::ShogiPromotion; });
    prefer(moves, [](Move move) { return !move.promotes(); });
    // In sittuyin, d5=F is the pawn that stays on d5.
    if (written.becomes && !written.file) prefer(moves, [](Move move) { return move.from() == move.to(); });
    // Those who write a promoted pawn as +P mean only a true gold by G.
    if (written.has_promoted || plus == PlusSign::Promotion) {
        const PieceType origin = written.has_promoted ? *written.piece : PieceType::None;
        prefer(moves,
               [&](Move move) { return game.setup()[game.coord(move.from())].promoted_from == origin; });
    }
    return moves;
}

std::string with_letters_for_figurines(std::string text) {
    constexpr std::string_view kFigurines = "♔♕♖♗♘♙♚♛♜♝♞♟";
    constexpr std::string_view kLetters = "KQRBNP";
    constexpr std::size_t kLength = std::string_view("♔").size();
    for (std::size_t at = 0; at + kLength <= text.size(); ++at) {
        if (text[at] != kFigurines[0]) continue;
        if (const auto found = kFigurines.find(text.substr(at, kLength)); found != std::string_view::npos)
            text.replace(at, kLength, 1, kLetters[found / kLength % kLetters.size()]);
    }
    // These are Cyrillic, though they look just the same.
    for (const auto& [twin, letter] : {std::pair<std::string_view, char>("х", 'x'), {"О", 'O'}}) {
        for (auto at = text.find(twin); at != std::string::npos; at = text.find(twin, at))
            text.replace(at, twin.size(), 1, letter);
    }
    return text;
}

/// Shogi counts files from the right and ranks from the top, so c4 is 76, or 7f.
std::string from_shogi_squares(const Rules& rules, std::string_view text) {
    std::string ours;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char next = i + 1 < text.size() ? text[i + 1] : ' ';
        const Coord at{rules.files - (text[i] - '0'),
                       rules.ranks - (is_digit(next) ? next - '0' : next - 'a' + 1)};
        if (is_digit(text[i]) && (is_digit(next) || is_lower(next)) && rules.contains(at)) {
            ours += at.name();
            ++i;
        } else {
            ours += text[i];
        }
    }
    return ours;
}

std::string capitalised(std::string text) {
    if (const auto first = std::ranges::find_if(text, is_letter); first != text.end())
        *first = to_upper(*first);
    return text;
}

/// Forms that are only tried when no other fits: Nf3N for a novelty, eXd5, and exd for a pawn's capture.
std::vector<std::string> looser_spellings(const Rules& rules, std::string text) {
    if (text.size() < 2) return {};
    if (!rules.type_with_letter('x')) std::replace(text.begin() + 1, text.end(), 'X', 'x');
    std::vector<std::string> spellings{
        text.substr(0, text.size() - (text.size() > 2 && text.ends_with('N')))};
    if (std::ranges::all_of(text, is_lower) && (text.size() == 2 || (text.size() == 3 && text[1] == 'x'))) {
        for (int rank = 1; rank <= rules.ranks; ++rank)
            spellings.push_back(fmt::format("{}x{}{}", text[0], text.back(), rank));
    }
    return spellings;
}

Move read_any_move(const Game& game, std::string_view text, PlusSign plus, bool in_any_case) {
    const Rules& rules = game.rules();
    std::string plain = with_letters_for_figurines(with_plain_typing(text));
    std::erase(plain, ' ');
    bool is_readable = false;
    Moves moves;
    const auto add_reading = [&](const std::string& spelling, PlusSign its_plus) {
        const auto written = read_move(rules, spelling);
        is_readable |= written.has_value();
        for (const Move move : written ? moves_that_fit(game, *written, its_plus) : Moves()) {
            if (std::ranges::count(moves, move) == 0) moves.push_back(move);
        }
    };
    add_reading(plain, plus);
    if (moves.empty() && rules.has_shogi_drops())
        add_reading(from_shogi_squares(rules, plain), PlusSign::Promotion);
    if (moves.empty()) {
        add_reading(capitalised(to_lower(plain)), plus);
        // In a file, an illegal Bc4 must not pass for the pawn's bxc4.
        if (in_any_case || std::ranges::none_of(plain, is_lower)) add_reading(to_lower(plain), plus);
    }
    if (moves.empty()) {
        for (const std::string& guess : looser_spellings(rules, plain)) add_reading(guess, plus);
    }
    if (moves.size() == 1) return moves.front();
    if (!is_readable) {
        require_readable(text);
        const bool is_foreign = !plain.empty() && is_upper(plain[0]) && !rules.type_written_as(plain[0]);
        refuse("{} cannot be read as a move{}", quote(text),
               is_foreign ? fmt::format(", as no piece of {} has the letter {}", rules.name, plain[0]) : "");
    }
    if (moves.empty()) refuse("{} is not a legal move in {}", quote(text), game.fen());
    const auto differs_by_wall = [&](Move move) {
        return move.without_second_square() == moves[0].without_second_square();
    };
    if (rules.walls.follow_moves() && std::ranges::all_of(moves, differs_by_wall))
        refuse("{} needs the square of its wall after a comma, as in {}", quote(text),
               to_san(game, moves[0]));
    std::vector<std::string> choices;
    for (const Move move : moves) choices.push_back(to_san(game, move));
    std::ranges::sort(choices);
    refuse("{} is an ambiguous move in {}: it may be {}", quote(text), game.fen(), join(choices, " or "));
}

}  // namespace

Move parse_san(const Game& game, std::string_view text, PlusSign plus) {
    return read_any_move(game, text, plus, false);
}

Move parse_san(const Game& game, std::string_view text) {
    return parse_san(game, text, PlusSign::Check);
}

Move parse_typed_move(const Game& game, std::string_view text) {
    return read_any_move(game, text, PlusSign::Check, true);
}

bool is_annotation(std::string_view word) {
    // These mark a novelty, an editor's remark and a diagram.
    if (word == "N" || word == "TN" || word == "RR" || word == "D") return true;
    while (take_annotation(word) || take_one_of(word, "+=~/")) continue;
    return word.empty();
}

}  // namespace fairylab
