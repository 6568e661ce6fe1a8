#include "engine/board/game.hpp"

#include <algorithm>

#include "engine/board/dead_position.hpp"
#include "engine/board/sudden_end.hpp"
#include "engine/board/turns.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

template <class Bits>
std::optional<Outcome> outcome_on(const Position<Bits>& position, bool can_move) {
    if (const auto outcome = sudden_end(position)) return outcome;
    if (!can_move) return outcome_without_moves(position);
    if (is_dead(position)) return drawn_by(position, Ending::InsufficientMaterial);
    return std::nullopt;
}

template <class Bits>
std::optional<Outcome> outcome_by_past(const Position<Bits>& position, std::span<const Visit> visits) {
    const Rules& rules = position.rules();
    const int clock = position.state().halfmove_clock;
    if (rules.repetition_limit > 0 && rules.repetition.forbids_shuffling) {
        const auto reversible = rules.drops.captures_to_hand
                                    ? visits
                                    : visits.last(std::min<std::size_t>(clock + 1, visits.size()));
        if (has_shuffled(position, reversible))
            return Outcome{win_for(position.side_to_move()), Ending::Shuffling};
    }
    int occurrences = 0;
    for (std::size_t ply = visits.size();
         rules.repetition_limit > 0 && !position.continues_turn() && ply-- > 0;) {
        if (visits[ply].key == visits.back().key && ++occurrences == rules.repetition_limit)
            return outcome_of_repetition(position, visits.subspan(ply));
    }
    if (is_at_move_limit(rules, clock, visits)) return drawn_by(position, Ending::MoveLimit);
    return regional_draw(position);
}

}  // namespace

Game::Game(const VariantPtr& variant, const Setup& setup)
    : variant_(variant),
      position_(std::visit([&](const auto& tables) { return AnyPosition(Position(*tables, setup)); },
                           variant->tables())),
      move_number_(setup.move_number) {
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
        visits_.push_back(Visit::of(position));
        list_turns(position, legal_moves_);
    });
}

Setup Game::setup() const {
    Setup setup = visit([](const auto& position) { return position.setup(); });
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
    return visit([&](const auto& position) { return position.count_with_hand(color, type); });
}

bool Game::king_is_checked() const {
    return visit([](const auto& position) { return position.king_is_checked(); });
}

Coord Game::coord(Square square) const {
    return visit([&]<class Board>(const Board&) { return coord_of<typename Board::Bits>(square); });
}

Square Game::square(Coord at) const {
    return visit([&]<class Board>(const Board&) { return square_at<typename Board::Bits>(at); });
}

PieceType Game::mover(Move move) const {
    if (move.kind() == MoveKind::Wall) return PieceType::None;
    return visit([&](const auto& position) { return type_of(position.mover(move)); });
}

std::optional<Square> Game::taken_in_passing(Move move) const {
    const bool takes = visit([&](const auto& position) { return position.takes_in_passing(move); });
    return takes ? std::optional(move.second_square()) : std::nullopt;
}

std::pair<Square, Square> Game::castled_squares(Move castling) const {
    return visit([&](const auto& position) { return position.castled_squares(castling); });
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

void Game::play(Move move) {
    const Color mover = side_to_move();
    std::visit([&](auto& position) { play_turn(position, move); }, position_);
    moves_.push_back(move);
    record_position();
    if (mover == Color::Black && !continues_turn()) ++move_number_;
}

std::optional<Outcome> Game::outcome_of_position() const {
    return visit([&](const auto& position) { return outcome_on(position, !legal_moves_.empty()); });
}

bool Game::keeps_turn(Move move) const {
    return rules().turns.are_series() && visit([&](auto position) {
               position.play(move);
               return position.continues_turn();
           });
}

std::pair<std::uint64_t, std::optional<Outcome>> Game::preview(Move move) const {
    return visit([&](auto position) {
        play_turn(position, move);
        return std::pair(position.key(), outcome_on(position, has_moves(position)));
    });
}

std::optional<Outcome> Game::outcome() const {
    if (const auto settled = outcome_of_position()) return settled;
    return visit([&](const auto& position) { return outcome_by_past(position, visits_); });
}

std::uint64_t Game::perft(int depth, const std::atomic<bool>& stop) const {
    return visit([&](auto position) { return fairylab::perft(position, depth, stop); });
}

Game played(Game game, std::span<const Move> moves) {
    for (const Move move : moves) game.play(move);
    return game;
}

Game rewound(const Game& game, std::size_t plies) {
    return played(Game(game.variant(), game.start_fen()), game.moves().first(plies));
}

}  // namespace fairylab
