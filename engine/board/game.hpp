#pragma once

#include <atomic>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "engine/board/repetition.hpp"
#include "engine/variant/variant.hpp"

namespace fairylab {

/// One game of any variant: a position and its history. Everything outside the engine plays through it.
class Game {
public:
    explicit Game(const VariantPtr& variant) : Game(variant, variant->rules().start_fen) {}
    Game(const VariantPtr& variant, const Setup& setup);
    Game(const VariantPtr& variant, std::string_view fen);

    [[nodiscard]] const VariantPtr& variant() const { return variant_; }
    [[nodiscard]] const Rules& rules() const { return variant_->rules(); }
    [[nodiscard]] const std::string& start_fen() const { return start_fen_; }
    [[nodiscard]] std::span<const Move> moves() const { return moves_; }

    /// The hash key of every position so far, ending with the current one.
    [[nodiscard]] std::span<const std::uint64_t> keys() const { return keys_; }

    /// For each position so far, whether its side to move was in check.
    [[nodiscard]] std::span<const std::uint8_t> checks() const { return checks_; }

    [[nodiscard]] Setup setup() const;
    [[nodiscard]] std::string fen() const { return write_fen(rules(), setup()); }
    [[nodiscard]] Color side_to_move() const;
    [[nodiscard]] int move_number() const { return move_number_; }
    [[nodiscard]] int halfmove_clock() const;

    /// Whether the side to move has already moved in this turn.
    [[nodiscard]] bool continues_turn() const { return visits_.back().continues_turn; }

    /// How many of the moves from that index on were made by the side that is to move now.
    [[nodiscard]] std::size_t own_moves_since(std::size_t ply) const {
        return std::ranges::count(visits().subspan(ply, moves_.size() - ply), side_to_move(),
                                  &Visit::side_to_move);
    }

    /// The side that made the move with that index, or is to make it.
    [[nodiscard]] Color side_at(std::size_t ply) const { return visits_[ply].side_to_move; }

    [[nodiscard]] bool in_check() const;

    /// Whether a true king is in check, and not just a pseudo-royal piece. SAN marks only such checks.
    [[nodiscard]] bool king_is_checked() const;

    /// Counts the pieces on the board and in hand.
    [[nodiscard]] int count(Color color, PieceType type) const;

    [[nodiscard]] Coord coord(Square square) const;
    [[nodiscard]] Square square(Coord at) const;

    /// PieceType::None for a wall that is put up in place of a move.
    [[nodiscard]] PieceType mover(Move move) const;

    /// The piece that the move brings in from the hand as it leaves its square, if it does so.
    [[nodiscard]] std::optional<PieceType> gated(Move move) const {
        return rules().seirawan_gating && move.has_second_square() ? std::optional(move.becomes())
                                                                   : std::nullopt;
    }
    /// The square of the wall that the turn puts up, if it does so.
    [[nodiscard]] std::optional<Square> wall(Move move) const {
        if (move.kind() == MoveKind::Wall) return move.to();
        return rules().walls.exist() && move.has_second_square() ? std::optional(move.second_square())
                                                                 : std::nullopt;
    }

    /// The square of the piece that the move takes on its way, if it does so.
    [[nodiscard]] std::optional<Square> taken_in_passing(Move move) const;

    /// Where the king and its partner land.
    [[nodiscard]] std::pair<Square, Square> castled_squares(Move castling) const;

    [[nodiscard]] bool is_capture(Move move) const;

    /// Whether the move changes the material, by a capture or a promotion.
    [[nodiscard]] bool is_noisy(Move move) const;

    /// Whether a piece of `by` could take an enemy that stood there, pins aside.
    [[nodiscard]] bool is_guarded(Coord at, Color by) const;

    /// The game phase: 1 with all the starting non-pawns, down to 0 with none.
    [[nodiscard]] double phase() const;

    [[nodiscard]] std::span<const Move> legal_moves() const { return legal_moves_; }

    /// The move must be one of `legal_moves`.
    void play(Move move);

    /// Empty while the game goes on. Mate and stalemate take precedence over any draw by rule.
    [[nodiscard]] std::optional<Outcome> outcome() const;

    /// The outcome by the position alone, ignoring repetition and the move limit.
    [[nodiscard]] std::optional<Outcome> outcome_of_position() const;

    /// Whether the side would move again after that legal move.
    [[nodiscard]] bool keeps_turn(Move move) const;

    /// The key and the `outcome_of_position` that a legal move leads to, at less cost than playing it.
    [[nodiscard]] std::pair<std::uint64_t, std::optional<Outcome>> preview(Move move) const;

    [[nodiscard]] std::uint64_t perft(int depth) const { return perft(depth, false); }

    /// The count means nothing if another thread sets `stop` meanwhile.
    [[nodiscard]] std::uint64_t perft(int depth, const std::atomic<bool>& stop) const;

    /// For the engine's own use: what the rules remember of every position so far.
    [[nodiscard]] std::span<const Visit> visits() const { return visits_; }

    /// For the engine's own use: the position on its own width of board.
    template <class Action>
    decltype(auto) visit(Action&& action) const {
        return std::visit(std::forward<Action>(action), position_);
    }
    template <class Board>
    [[nodiscard]] const Board& position() const {
        return std::get<Board>(position_);
    }

private:
    using AnyPosition = std::variant<Position<Bitboard64>, Position<Bitboard128>, Position<Bitboard256>>;

    void record_position();

    VariantPtr variant_;
    AnyPosition position_;
    int move_number_;
    std::string start_fen_;
    std::vector<Move> moves_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint8_t> checks_;
    std::vector<Visit> visits_;
    std::vector<Move> legal_moves_;
};

/// The game after these moves, which must be legal.
Game played(Game game, std::span<const Move> moves);

/// The game as it stood after so many of its moves, or else at its start.
Game rewound(const Game& game, std::size_t plies = 0);

}  // namespace fairylab
