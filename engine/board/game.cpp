#include "engine/board/game.hpp"

#include <algorithm>

#include "engine/board/dead_position.hpp"
#include "engine/board/movegen.hpp"
#include "support/text.hpp"

namespace fairylab {

Game::Game(const VariantPtr& variant, const Setup& setup)
    : variant_(variant),
      position_(std::visit([&](const auto& tables) { return AnyPosition(Position(*tables, setup)); },
                           variant->tables())),
      move_number_(setup.move_number) {
    std::ranges::transform(setup.cells, promoted_from_.begin(), &Occupant::promoted_from);
    start_fen_ = fen();
    arrive();
}

Game::Game(const VariantPtr& variant, std::string_view fen) try
    : Game(variant, parse_fen(variant->rules(), fen)) {
} catch (const InputError& error) {
    refuse("FEN {}: {}", quote(fen), error.what());
}

void Game::arrive() {
    visit([&](const auto& position) {
        keys_.push_back(position.key());
        MoveList moves;
        generate<MoveSet::All>(position, moves);
        legal_moves_.assign(moves.begin(), moves.end());
    });
}

Setup Game::setup() const {
    Setup setup = visit([](const auto& position) { return position.setup(); });
    for (int cell = 0; cell < kMaxSquares; ++cell) {
        if (setup.cells[cell].piece != Piece::None) setup.cells[cell].promoted_from = promoted_from_[cell];
    }
    setup.move_number = move_number_;
    return setup;
}

Color Game::side_to_move() const {
    return visit([](const auto& position) { return position.side_to_move(); });
}

int Game::halfmove_clock() const {
    return visit([](const auto& position) { return position.state().halfmove_clock; });
}

bool Game::in_check() const {
    return visit([](const auto& position) { return position.in_check(); });
}

int Game::count(Color color, PieceType type) const {
    return visit([&](const auto& position) { return position.pieces(color, type).count(); });
}

Coord Game::coord(Square square) const {
    return visit([&]<class Bits>(const Position<Bits>&) { return coord_of<Bits>(square); });
}

PieceType Game::mover(Move move) const {
    return visit([&](const auto& position) { return type_of(position.at(move.from())); });
}

bool Game::is_capture(Move move) const {
    return visit([&](const auto& position) { return position.is_capture(move); });
}

bool Game::is_guarded(Coord at, Color by) const {
    return visit([&]<class Bits>(const Position<Bits>& position) {
        return position.is_attacked(square_at<Bits>(at), by, position.occupied());
    });
}

double Game::phase() const {
    return visit([](const auto& position) { return position.phase(); }) / double{kFullPhase};
}

void Game::play(Move move) {
    const auto origin = [&](Square square) -> PieceType& { return promoted_from_[coord(square).cell()]; };
    if (move.kind() == MoveKind::Castling) {
        const auto [king_to, partner_to] =
            visit([&](const auto& position) { return position.castled_squares(move); });
        origin(partner_to) = origin(move.to());
        origin(king_to) = PieceType::None;
    } else if (move.promotes()) {
        origin(move.to()) = move.kind() == MoveKind::ShogiPromotion ? mover(move) : PieceType::None;
    } else {
        origin(move.to()) = origin(move.from());
    }
    if (side_to_move() == Color::Black) ++move_number_;
    std::visit([&](auto& position) { position.play(move); }, position_);
    moves_.push_back(move);
    arrive();
}

std::optional<Outcome> Game::outcome_of_position() const {
    const Color us = side_to_move();
    if (legal_moves_.empty()) {
        if (in_check()) return Outcome{win_for(!us), Ending::Checkmate};
        if (rules().stalemate == StalemateValue::Draw) return Outcome{Result::Draw, Ending::Stalemate};
        return Outcome{win_for(rules().stalemate == StalemateValue::Win ? us : !us), Ending::Stalemate};
    }
    if (visit([](const auto& position) { return is_dead(position); })) {
        return Outcome{Result::Draw, Ending::InsufficientMaterial};
    }
    return std::nullopt;
}

std::optional<Outcome> Game::outcome() const {
    if (const auto settled = outcome_of_position()) return settled;
    if (rules().repetition_limit > 0 && std::ranges::count(keys_, keys_.back()) >= rules().repetition_limit) {
        return Outcome{Result::Draw, Ending::Repetition};
    }
    if (rules().move_limit > 0 && halfmove_clock() >= 2 * rules().move_limit) {
        return Outcome{Result::Draw, Ending::MoveLimit};
    }
    return std::nullopt;
}

std::uint64_t Game::perft(int depth) const {
    return visit([&](auto position) { return fairylab::perft(position, depth); });
}

Game played(Game game, std::span<const Move> moves) {
    for (const Move move : moves) game.play(move);
    return game;
}

}  // namespace fairylab
