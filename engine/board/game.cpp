#include "engine/board/game.hpp"

#include <algorithm>

#include "engine/board/dead_position.hpp"
#include "engine/board/movegen.hpp"
#include "engine/board/repetition.hpp"
#include "engine/board/sudden_end.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// Tries one king move first, which usually saves generating the rest.
template <class Board>
bool has_moves(Board& position) {
    if constexpr (!Board::kGeneral) {
        const Square king = position.king(position.side_to_move());
        const auto steps = position.tables().king_steps(king) & ~position.occupied();
        if (steps.any() && is_legal(position, Move(king, steps.lowest()))) return true;
    }
    return perft(position, 1) > 0;
}

template <class Board>
std::optional<Outcome> outcome_on(const Board& position, bool can_move) {
    if (!can_move) return sudden_end(position).value_or(position.outcome_without_moves());
    if (is_dead(position)) return Outcome{Result::Draw, Ending::InsufficientMaterial};
    return std::nullopt;
}

}  // namespace

Game::Game(const VariantPtr& variant, const Setup& setup)
    : variant_(variant),
      position_(std::visit(
          [&]<class Compiled>(const std::shared_ptr<const Compiled>& tables) {
              return AnyPosition(std::in_place_type<typename Compiled::Board>, *tables, setup);
          },
          variant->tables())),
      move_number_(setup.move_number) {
    std::ranges::transform(setup.cells, promoted_from_.begin(), &Occupant::promoted_from);
    start_fen_ = fen();
    record_position();
}

Game::Game(const VariantPtr& variant, std::string_view fen) try
    : Game(variant, parse_fen(variant->rules(), fen)) {
} catch (const InputError& error) {
    refuse("FEN {}: {}", quote(fen), error.what());
}

void Game::record_position() {
    visit([&](const auto& position) {
        keys_.push_back(position.key());
        checks_.push_back(position.in_check());
        MoveList moves;
        generate<MoveSet::All>(position, moves);
        legal_moves_.assign(moves.begin(), moves.end());
    });
}

Setup Game::setup() const {
    Setup setup = visit([](const auto& position) { return position.setup(); });
    for (int cell = 0; cell < kMaxSquares && !std::holds_alternative<GeneralPosition>(position_); ++cell) {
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
    if (const auto* general = std::get_if<GeneralPosition>(&position_))
        return general->count_with_hand(color, type);
    return visit([&](const auto& position) { return position.pieces(color, type).count(); });
}

bool Game::king_is_checked() const {
    const auto* general = std::get_if<GeneralPosition>(&position_);
    return general != nullptr ? general->extras().king_checked : in_check();
}

Coord Game::coord(Square square) const {
    return visit([&]<class Board>(const Board&) { return coord_of<typename Board::Bits>(square); });
}

Square Game::square(Coord at) const {
    return visit([&]<class Board>(const Board&) { return square_at<typename Board::Bits>(at); });
}

PieceType Game::mover(Move move) const {
    return visit([&](const auto& position) { return type_of(position.mover(move)); });
}

bool Game::is_capture(Move move) const {
    return visit([&](const auto& position) { return position.is_capture(move); });
}

bool Game::is_noisy(Move move) const {
    return visit([&](const auto& position) { return position.is_noisy(move); });
}

bool Game::is_guarded(Coord at, Color by) const {
    return visit([&]<class Board>(const Board& position) {
        return position.is_attacked(square_at<typename Board::Bits>(at), by, position.occupied());
    });
}

double Game::phase() const {
    return visit([](const auto& position) { return position.phase(); }) / double{kFullPhase};
}

void Game::track_promotions(Move move) {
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
}

void Game::play(Move move) {
    if (!std::holds_alternative<GeneralPosition>(position_)) track_promotions(move);
    if (side_to_move() == Color::Black) ++move_number_;
    std::visit([&](auto& position) { position.play(move); }, position_);
    moves_.push_back(move);
    record_position();
}

std::optional<Outcome> Game::outcome_of_position() const {
    return visit([&](const auto& position) { return outcome_on(position, !legal_moves_.empty()); });
}

std::pair<std::uint64_t, std::optional<Outcome>> Game::preview(Move move) const {
    return visit([&](auto position) {
        position.play(move);
        return std::pair(position.key(), outcome_on(position, has_moves(position)));
    });
}

std::optional<Outcome> Game::outcome() const {
    if (const auto settled = outcome_of_position()) return settled;
    int occurrences = 0;
    for (std::size_t ply = keys_.size(); rules().repetition_limit > 0 && ply-- > 0;) {
        if (keys_[ply] == keys_.back() && ++occurrences == rules().repetition_limit)
            return outcome_of_repetition(rules(), side_to_move(), checks().subspan(ply));
    }
    if (rules().move_limit > 0 && halfmove_clock() >= 2 * rules().move_limit)
        return Outcome{Result::Draw, Ending::MoveLimit};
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
