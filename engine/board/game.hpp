#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "engine/board/outcome.hpp"
#include "engine/board/position.hpp"
#include "engine/variant/variant.hpp"

namespace fairylab {

/// One game of any variant: a position and its past. Everything outside the engine plays through it.
class Game {
public:
    explicit Game(const VariantPtr& variant) : Game(variant, variant->rules().start_fen) {}
    Game(const VariantPtr& variant, const Setup& setup);
    Game(const VariantPtr& variant, std::string_view fen);

    [[nodiscard]] const VariantPtr& variant() const { return variant_; }
    [[nodiscard]] const Rules& rules() const { return variant_->rules(); }
    [[nodiscard]] const std::string& start_fen() const { return start_fen_; }
    [[nodiscard]] std::span<const Move> moves() const { return moves_; }

    /// The hash of every position so far, this one last.
    [[nodiscard]] std::span<const std::uint64_t> keys() const { return keys_; }

    [[nodiscard]] Setup setup() const;
    [[nodiscard]] std::string fen() const { return write_fen(rules(), setup()); }
    [[nodiscard]] Color side_to_move() const;
    [[nodiscard]] int move_number() const { return move_number_; }
    [[nodiscard]] int halfmove_clock() const;
    [[nodiscard]] bool in_check() const;
    [[nodiscard]] int count(Color color, PieceType type) const;
    [[nodiscard]] Coord coord(Square square) const;
    [[nodiscard]] PieceType mover(Move move) const;
    [[nodiscard]] bool is_capture(Move move) const;

    /// Whether a man of `by` could take an enemy that stood there, pins aside.
    [[nodiscard]] bool is_guarded(Coord at, Color by) const;

    /// From 1 with the starting officers down to 0 with none.
    [[nodiscard]] double phase() const;

    [[nodiscard]] std::span<const Move> legal_moves() const { return legal_moves_; }

    /// The move must be one of `legal_moves`.
    void play(Move move);

    /// Nothing while the game goes on. Having no move comes before any draw by rule.
    [[nodiscard]] std::optional<Outcome> outcome() const;

    /// The same without the rules that look at the game's past.
    [[nodiscard]] std::optional<Outcome> outcome_of_position() const;

    [[nodiscard]] std::uint64_t perft(int depth) const;

    /// For the engine's own use: the position at its true width.
    template <class Action>
    decltype(auto) visit(Action&& action) const {
        return std::visit(std::forward<Action>(action), position_);
    }
    template <class Bits>
    [[nodiscard]] const Position<Bits>& position() const {
        return std::get<Position<Bits>>(position_);
    }

private:
    using AnyPosition = std::variant<Position<Bitboard64>, Position<Bitboard128>>;

    void arrive();

    VariantPtr variant_;
    AnyPosition position_;
    std::array<PieceType, kMaxSquares> promoted_from_{};
    int move_number_;
    std::string start_fen_;
    std::vector<Move> moves_;
    std::vector<std::uint64_t> keys_;
    std::vector<Move> legal_moves_;
};

/// The moves must be legal.
Game played(Game game, std::span<const Move> moves);

}  // namespace fairylab
