#include "engine/board/notation.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace fairylab {
namespace {

std::string squares_text(const Game& game, Square from, Square to) {
    return game.coord(from).name() + game.coord(to).name();
}

/// Where a king has several ways to castle on a wing, its landing square tells them apart.
std::string castling_choice_text(const Game& game, Move move) {
    const FileSet files =
        game.visit([&](const auto& position) { return position.castling_landings(move.from(), move.to()); });
    return std::has_single_bit(files) ? "" : game.coord(game.castled_squares(move).first).name();
}

/// UCI writes castling as the king's own move, or as king takes rook where that would be ambiguous.
Square castling_target(const Game& game, Move move) {
    const Square king_to = game.castled_squares(move).first;
    const auto reads_the_same = [&](Move other) {
        return other.from() == move.from() && other.to() == king_to && other.kind() <= MoveKind::DoubleStep;
    };
    const bool wrong_way = (king_to > move.from()) != (move.to() > move.from());
    const bool unclear = game.rules().chess960 || king_to == move.from() || wrong_way ||
                         std::ranges::any_of(game.legal_moves(), reads_the_same);
    return unclear ? move.to() : king_to;
}

char capital_of(const Game& game, PieceType type) {
    return to_upper(game.rules().piece(type).letter);
}

/// Writes a drop, such as `N@f3`, which is the same in UCI and SAN.
std::string drop_text(const Game& game, Move move) {
    return fmt::format("{}{}@{}", move.kind() == MoveKind::PromotedDrop ? "+" : "",
                       capital_of(game, move.becomes()), game.coord(move.to()).name());
}

/// SAN's disambiguation: as much of the starting square as tells the move from similar ones.
std::string origin_text(const Game& game, Move move) {
    const Coord from = game.coord(move.from());
    bool rival = false;
    bool rival_on_file = false;
    bool rival_on_rank = false;
    for (const Move other : game.legal_moves()) {
        const bool alike = other.to() == move.to() && other.from() != move.from() && !other.drops() &&
                           game.mover(other) == game.mover(move) && other.promotes() == move.promotes() &&
                           game.gated(other) == game.gated(move) && game.wall(other) == game.wall(move) &&
                           game.taken_in_passing(other) == game.taken_in_passing(move) &&
                           move.kind() != MoveKind::Pass && other.kind() != MoveKind::Pass;
        if (!alike) continue;
        rival = true;
        rival_on_file |= game.coord(other.from()).file == from.file;
        rival_on_rank |= game.coord(other.from()).rank == from.rank;
    }
    if (!rival) return "";
    if (!rival_on_file) return {from.file_letter()};
    return rival_on_rank ? from.name() : std::to_string(from.rank + 1);
}

/// A wall in place of a move is written as a piece that stays where it is, and then the wall.
Move as_written(const Game& game, Move move) {
    if (move.kind() != MoveKind::Wall) return move;
    const Square anchor = game.visit([](const auto& position) { return position.anchor_of(MoveKind::Wall); });
    return Move(anchor, anchor, MoveKind::Pass).with_second_square(move.to());
}

std::string piece_move_san(const Game& game, Move move) {
    if (move.drops()) return drop_text(game, move);
    if (move.kind() == MoveKind::Castling)
        return (move.to() > move.from() ? "O-O" : "O-O-O") + castling_choice_text(game, move);
    std::string text;
    if (!game.rules().piece(game.mover(move)).is_chess_pawn()) {
        text = capital_of(game, game.mover(move)) + origin_text(game, move);
    } else if (game.is_capture(move)) {
        text = game.coord(move.from()).file_letter();
    } else if (game.rules().sittuyin_promotion && move.promotes() && move.from() != move.to()) {
        text = game.coord(move.from()).name();
    }
    if (game.is_capture(move)) text += 'x';
    if (const auto victim = game.taken_in_passing(move))
        text += game.coord(*victim).name() + (game.is_capture(move.without_second_square()) ? 'x' : '-');
    text += game.coord(move.to()).name();
    if (move.promotes()) text += fmt::format("={}", capital_of(game, move.becomes()));
    return text;
}

std::string unmarked_san(const Game& game, Move move) {
    std::string text = piece_move_san(game, as_written(game, move));
    if (const auto type = game.gated(move)) {
        text += fmt::format("/{}", capital_of(game, *type));
        if (move.kind() == MoveKind::Castling) text += game.coord(move.second_square()).name();
    }
    if (const auto wall = game.wall(move)) text += ',' + game.coord(*wall).name();
    return text;
}

}  // namespace

std::string to_uci(const Game& game, Move move) {
    if (move.drops()) return drop_text(game, move);
    move = as_written(game, move);
    const Square to = move.kind() == MoveKind::Castling ? castling_target(game, move) : move.to();
    // A piece that comes in on the castling partner's square makes it that piece's move.
    const bool is_partners = game.gated(move) && move.second_square() == move.to();
    std::string text =
        is_partners ? squares_text(game, move.to(), move.from()) : squares_text(game, move.from(), to);
    if (const auto victim = game.taken_in_passing(move))
        text = squares_text(game, move.from(), *victim) + ',' + squares_text(game, *victim, to);
    if (move.kind() == MoveKind::Castling && to == move.to()) text += castling_choice_text(game, move);
    if (move.kind() == MoveKind::Promotion || game.gated(move))
        text += game.rules().piece(move.becomes()).letter;
    if (move.kind() == MoveKind::ShogiPromotion) text += '+';
    if (move.kind() == MoveKind::Demotion) text += '-';
    // Under wallOrMove, Fairy-Stockfish writes a1 for no wall, and reads nothing else.
    if (game.rules().walls.exist()) text += ',' + squares_text(game, to, game.wall(move).value_or(Square{}));
    return text;
}

std::string to_san(const Game& game, Move move) {
    const Game after = played(game, std::array{move});
    if (!after.king_is_checked()) return unmarked_san(game, move);
    return unmarked_san(game, move) + (after.legal_moves().empty() ? '#' : '+');
}

Move parse_uci(const Game& game, std::string_view text) {
    const std::string lower = to_lower(text);
    // Writing a move out is slow, so first rule out those between other squares.
    std::string_view rest = std::string_view(lower).substr(lower.find('@') + 1);
    const auto take_square = [&] {
        const auto at = take_coord(game.rules(), rest);
        return at ? game.square(*at) : Square::None;
    };
    const Square from = take_square();
    const Square to = rest.empty() ? from : take_square();
    for (const Move move : game.legal_moves()) {
        const bool castles = move.kind() == MoveKind::Castling;
        const bool fits =
            castles ? move.from() == from || move.to() == from
                    : move.from() == from &&
                          (move.to() == to || (move.has_second_square() && move.second_square() == to));
        if (!fits && (move.kind() != MoveKind::Wall || from != to)) continue;
        if (move.kind() <= MoveKind::EnPassant && !move.has_second_square() && rest.empty() &&
            lower.find('@') == std::string::npos)
            return move;
        std::string own = to_uci(game, move);
        if (!game.wall(move) && lower.find(',') == std::string::npos) own = own.substr(0, own.find(','));
        const bool takes_partner = castles && !move.has_second_square() &&
                                   castling_choice_text(game, move).empty() &&
                                   squares_text(game, move.from(), move.to()) == lower;
        if (takes_partner || same_ignoring_case(own, lower)) return move;
    }
    refuse("{} is not a legal move in {}", quote(text), game.fen());
}

std::string move_number_text(const Game& game) {
    return fmt::format("{}{}", game.move_number(), game.side_to_move() == Color::White ? "." : "...");
}

bool is_numbered(const Game& game) {
    return game.rules().turns.are_series() ? !game.continues_turn() : game.side_to_move() == Color::White;
}

std::string move_place(const Game& game) {
    return fmt::format("{}'s move {}", name_of(game.side_to_move()), game.move_number());
}

std::string_view without_move_number(std::string_view word) {
    const auto digits = std::min(word.find_first_not_of("0123456789"), word.size());
    if (digits < word.size() && word[digits] != '.') return word;
    return word.substr(std::min(word.find_first_not_of('.', digits), word.size()));
}

void play_typed_line(Game& game, std::string_view line) {
    for (const std::string_view word : split_words(line)) {
        if (const std::string_view move = without_move_number(word); !move.empty())
            game.play(at_place(move_place(game), [&] { return parse_typed_move(game, move); }));
    }
}

std::string line_text(Game game, std::span<const Move> moves) {
    std::vector<std::string> words;
    for (const Move move : moves) {
        if (words.empty() || is_numbered(game)) words.push_back(move_number_text(game));
        words.push_back(to_san(game, move));
        game.play(move);
    }
    return join(words, " ");
}

std::vector<std::string> uci_texts(Game game, std::span<const Move> moves) {
    std::vector<std::string> words;
    for (const Move move : moves) {
        words.push_back(to_uci(game, move));
        game.play(move);
    }
    return words;
}

}  // namespace fairylab
