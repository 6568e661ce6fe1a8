#include "engine/xboard/moves.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "engine/variant/worth.hpp"
#include "engine/xboard/setup.hpp"
#include "support/text.hpp"

namespace fairylab::xboard {
namespace {

std::string name_at(const Rules& rules, Coord at) {
    return at.file_letter() + std::to_string(at.rank + (rules.ranks == 10 ? 0 : 1));
}

std::string name_on(const Game& game, Square square) {
    return name_at(game.rules(), game.coord(square));
}

/// The square of a piece that the move takes off, other than where it lands. It is empty for the plain en
/// passant of chess, which XBoard knows.
std::optional<Square> second_victim(const Game& game, Move move) {
    if (move.kind() != MoveKind::EnPassant) return game.taken_in_passing(move);
    const Setup before = game.setup();
    const Setup after = played(game, std::array{move}).setup();
    const Coord from = game.coord(move.from());
    const Coord to = game.coord(move.to());
    const Coord behind{to.file, from.rank};
    const bool is_plain = game.mover(move) == pawn_of(game.rules()) && game.rules().ranks == Rules().ranks &&
                          before[behind].piece != after[behind].piece && !game.rules().has_wrapping();
    if (is_plain || game.rules().captures.explodes) return std::nullopt;
    for (const Coord at : game.rules().squares()) {
        if (at != from && at != to && before[at].piece != after[at].piece) return game.square(at);
    }
    return std::nullopt;
}

std::string suffix_of(const Game& game, Move move) {
    if (move.kind() == MoveKind::Promotion || game.gated(move))
        return {game.rules().piece(move.becomes()).letter};
    return move.promotes() ? "+" : "";
}

/// The first is the one that XBoard carries out rightly.
std::vector<std::string> castling_spellings(const Game& game, Move move) {
    const auto [king_to, partner_to] = game.castled_squares(move);
    const std::string king = name_on(game, move.from());
    const std::string partner = name_on(game, move.to());
    const std::string gate = suffix_of(game, move);
    if (game.gated(move) && move.second_square() == move.to()) return {partner + king + gate};
    std::vector<std::string> spellings{
        king + name_on(game, king_to) + gate, king + partner + gate,
        move.to() > move.from() ? "O-O" : "O-O-O",
        fmt::format("{}{},{}{}", king, name_on(game, king_to), partner, name_on(game, partner_to))};
    const bool is_long_step = std::abs(game.coord(king_to).file - game.coord(move.from()).file) > 1;
    const std::size_t best = game.rules().chess960                                       ? 1
                             : is_long_step && game.mover(move) == king_of(game.rules()) ? 0
                                                                                         : 3;
    std::swap(spellings.front(), spellings[best]);
    return spellings;
}

std::vector<std::string> spellings_of(const Game& game, Move move) {
    if (move.kind() == MoveKind::Pass) return {"@@@@"};
    if (move.kind() == MoveKind::Castling) return castling_spellings(game, move);
    const std::string to = name_on(game, move.to());
    if (move.drops()) return {fmt::format("{}@{}", to_upper(game.rules().piece(move.becomes()).letter), to)};
    const std::string from = name_on(game, move.from());
    const std::string direct = from + to + suffix_of(game, move);
    const auto victim = second_victim(game, move);
    if (!victim) return {direct};
    return {fmt::format("{0}{1},{1}{2}{3}", from, name_on(game, *victim), to, suffix_of(game, move)), direct};
}

std::vector<Move> moves_from(const Game& game, std::string_view square) {
    std::vector<Move> moves;
    std::ranges::copy_if(game.legal_moves(), std::back_inserter(moves), [&](Move move) {
        return !move.drops() && move.kind() != MoveKind::Pass && name_on(game, move.from()) == square;
    });
    return moves;
}

/// Where a player must put the piece down.
Square target_of(const Game& game, Move move) {
    return move.kind() == MoveKind::Castling && !game.rules().chess960 ? game.castled_squares(move).first
                                                                       : move.to();
}

/// A board in the form of a FEN, whose letters are colours.
std::string colour_fen(const Rules& rules, const std::map<std::string, char>& colours) {
    std::vector<std::string> rows;
    for (int rank = rules.ranks - 1; rank >= 0; --rank) {
        std::string& row = rows.emplace_back();
        int gap = 0;
        for (int file = 0; file < rules.files; ++file) {
            const auto colour = colours.find(name_at(rules, {file, rank}));
            gap += colour == colours.end();
            if (gap > 0 && (colour != colours.end() || file + 1 == rules.files))
                row += std::to_string(std::exchange(gap, 0));
            if (colour != colours.end()) row += colour->second;
        }
    }
    return join(rows, "/");
}

}  // namespace

std::string move_text(const Game& game, Move move) {
    return spellings_of(game, move).front();
}

Move parse_move(const Game& game, std::string_view text) {
    // XBoard marks a promotion that is declined.
    if (text.ends_with('=')) text.remove_suffix(1);
    std::optional<Move> second_best;
    for (const Move move : game.legal_moves()) {
        const std::vector<std::string> spellings = spellings_of(game, move);
        if (spellings.front() == text) return move;
        if (std::ranges::count(spellings, text) > 0) second_best = move;
    }
    if (!second_best) refuse("{} is not a legal move", quote(text));
    return *second_best;
}

std::string Guide::lift(const Game& game, std::string_view square) {
    constexpr char kQuiet = 'Y';
    constexpr char kCapture = 'R';
    constexpr char kPromotion = 'M';
    constexpr char kFirstLeg = 'C';
    if (square != via_) {
        from_ = square;
        via_.clear();
    }
    std::map<std::string, char> colours;
    std::set<std::string> stops;
    for (const Move move : moves_from(game, from_)) {
        const auto victim = second_victim(game, move);
        const std::string to = name_on(game, target_of(game, move));
        const std::string stop = victim ? name_on(game, *victim) : to;
        if (victim && via_.empty()) {
            stops.insert(stop);
        } else if (via_.empty() || stop == via_) {
            char& colour = colours[to];
            if (colour != kPromotion)
                colour = move.promotes() ? kPromotion : game.is_capture(move) ? kCapture : kQuiet;
        }
    }
    for (const std::string& stop : stops) colours[stop] = kFirstLeg;
    return fmt::format("highlight {}\n", colour_fen(game.rules(), colours));
}

std::string Guide::put(const Game& game, std::string_view square) {
    const bool is_second_leg = !std::exchange(via_, "").empty();
    std::string choices;
    for (const Move move : moves_from(game, from_)) {
        const auto victim = second_victim(game, move);
        if (victim && !is_second_leg && name_on(game, *victim) == square) via_ = square;
        if (move.kind() == MoveKind::Promotion && name_on(game, move.to()) == square)
            choices += to_upper(game.rules().piece(move.becomes()).letter);
    }
    // The first is XBoard's default.
    std::ranges::stable_sort(choices, std::greater(), [&](char letter) {
        return rough_worth(game.rules(),
                           game.rules().piece(game.rules().type_with_letter(letter).value()).movement);
    });
    return choices.empty() ? "" : fmt::format("choice {}\n", choices);
}

}  // namespace fairylab::xboard
