#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/variant/rules.hpp"

namespace fairylab {

struct Occupant {
    Piece piece = Piece::None;
    PieceType promoted_from = PieceType::None;  ///< the unpromoted type, which FEN writes after `+`
    bool was_pawn = false;                      ///< FEN's `~`: if taken, it goes to hand as a pawn
};

/// The counting rules go up to 128 plies, and a FEN may give them this many.
inline constexpr int kLongestCount = 1000;

/// What a FEN says. It is well formed, but only a Position is known to be playable.
struct Setup {
    std::array<Occupant, kMaxSquares> cells{};
    Color side_to_move = Color::White;
    std::vector<Coord> castling_partners;
    /// The squares just passed over, and also the passing piece's own unless it is a chess pawn.
    std::vector<Coord> en_passant;
    ByPiece<int> hands{};
    ByColor<int> checks_left{};  ///< how many checks each side must still give, if they are counted
    int halfmove_clock = 0;
    int move_number = 1;
    Region walls{};
    Region gates{};       ///< the pieces that have not moved, in a game with `gating`
    int count_limit = 0;  ///< the plies that the counting rule allows, or 0 before the count begins
    int counted_plies = 0;
    int turn = 0;        ///< where turns are series of moves, which one this is; see TurnRules::first_alike
    int moves_made = 0;  ///< in this turn

    /// Counts those on the board, and not those in hand.
    [[nodiscard]] int count(Piece piece) const;

    Occupant& operator[](Coord at) { return cells[at.cell()]; }
    const Occupant& operator[](Coord at) const { return cells[at.cell()]; }
};

/// Any of the fields after the side to move may be left out. In shogi and its kin, it reads SFEN too.
Setup parse_fen(const Rules& rules, std::string_view text);

std::string write_fen(const Rules& rules, const Setup& setup);

/// The letter in the case that FEN gives to that side.
char cased(Color color, char letter);

/// Takes one piece, such as `N`, `+p` or `Q~`, off the front of `text`, which must not be empty.
Occupant take_occupant(const Rules& rules, std::string_view& text);

/// A piece as FEN writes it, such as `N`, `+p` or `Q~`.
std::string occupant_text(const Rules& rules, Occupant occupant);

/// One side's pieces in hand, with one letter for each piece.
std::string hand_text(const Rules& rules, const Setup& setup, Color color);

}  // namespace fairylab
