#pragma once

#include <string>
#include <vector>

#include "engine/variant/rules.hpp"

namespace fairylab {

/// How a white piece can get to a square, by the most direct way that it has.
enum class Access : std::uint8_t { None, Hop, Initial, Move, Capture, MoveOrCapture };

/// What a piece in the middle of an empty square board reaches, by rows from the far rank.
std::vector<std::vector<Access>> move_diagram(const Movement& movement, int radius);

/// The smallest radius that shows each of the game's pieces for what it is.
int diagram_radius(const Rules& rules);

/// What its diagram does not show: blocking, hopping, regions, promotion. Each is a clause, and its squares
/// are White's unless only Black has the piece.
std::vector<std::string> piece_notes(const Rules& rules, PieceType type);

/// The rules that are about no one piece, each as a sentence.
std::vector<std::string> rule_sentences(const Rules& rules);

}  // namespace fairylab
