#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/variant/rules.hpp"

namespace fairylab {

struct Occupant {
    Piece piece = Piece::None;
    PieceType promoted_from = PieceType::None;  ///< what FEN writes after `+`
};

/// What a FEN says. It is well formed, but only a Position is known to be playable.
struct Setup {
    std::array<Occupant, kMaxSquares> cells{};
    Color side_to_move = Color::White;
    std::vector<Coord> castling_partners;
    std::optional<Coord> en_passant;
    int halfmove_clock = 0;
    int move_number = 1;

    Occupant& operator[](Coord at) { return cells[at.cell()]; }
    const Occupant& operator[](Coord at) const { return cells[at.cell()]; }
};

/// The fields after the side to move may be left out.
Setup parse_fen(const Rules& rules, std::string_view text);

std::string write_fen(const Rules& rules, const Setup& setup);

}  // namespace fairylab
