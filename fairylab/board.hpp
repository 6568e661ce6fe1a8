#pragma once

#include "engine/board/game.hpp"
#include "fairylab/variant.hpp"

namespace fairylab {

/// A game in which every move is checked, and can be taken back. A call that is refused changes nothing.
class Board {
public:
    explicit Board(const VariantPtr& variant);
    Board(const VariantPtr& variant, std::string_view fen);

    // A board is copied and never moved, so none is ever left empty.
    Board(const Board&) = default;
    Board& operator=(const Board&) = default;

    [[nodiscard]] const VariantPtr& variant() const { return game_.variant(); }
    [[nodiscard]] std::string fen() const { return game_.fen(); }
    [[nodiscard]] Color side_to_move() const { return game_.side_to_move(); }
    [[nodiscard]] bool in_check() const { return game_.in_check(); }

    /// The result and its cause, or nothing while the game goes on.
    [[nodiscard]] std::optional<Outcome> outcome() const { return game_.outcome(); }

    /// The moves that have been played.
    [[nodiscard]] std::vector<Move> moves() const { return {game_.moves().begin(), game_.moves().end()}; }

    /// There are none once the game is over, even by a draw.
    [[nodiscard]] std::vector<Move> legal_moves() const;

    /// The legal move that SAN such as "Nf3", or UCI text such as "g1f3", stands for.
    [[nodiscard]] Move parse(std::string_view text) const;
    [[nodiscard]] std::string san(Move move) const;
    [[nodiscard]] std::string uci(Move move) const;

    /// Moves in turn from this position, as in "1. e4 e5 2. Nf3".
    [[nodiscard]] std::string san(std::span<const Move> line) const;

    void play(Move move);
    void play(std::string_view text) { play(parse(text)); }

    /// Takes back the last move, by playing the others again.
    void undo();

    /// The same game, for the functions of the layers below.
    [[nodiscard]] const Game& game() const { return game_; }

private:
    Game start_;
    Game game_;
};

}  // namespace fairylab
