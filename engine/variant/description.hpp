#pragma once

#include <string>
#include <vector>

#include "engine/variant/rules.hpp"

namespace fairylab {

/// How a white piece can get to a square, by the most direct way that it has.
enum class Access : std::uint8_t { None, Hop, Initial, Move, Capture, MoveOrCapture };

/// What a piece in the middle of an empty square board reaches, by rows from the far rank.
std::vector<std::vector<Access>> move_diagram(const Movement& movement, int radius);

/// The smallest radius at which a diagram shows how each of the game's pieces moves.
int diagram_radius(const Rules& rules);

/// Clauses on what a piece's diagram does not show: blocking, hopping, regions and promotion. Their
/// squares are White's unless only Black has the piece.
std::vector<std::string> piece_notes(const Rules& rules, PieceType type);

/// The same without those on range, blocking and hopping, which `move_words` has.
std::vector<std::string> role_notes(const Rules& rules, PieceType type);

/// One sentence for each rule that is not about a single piece.
std::vector<std::string> rule_sentences(const Rules& rules);

}  // namespace fairylab
