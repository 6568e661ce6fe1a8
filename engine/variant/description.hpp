#pragma once

#include <string>
#include <vector>

#include "engine/variant/diagram.hpp"

namespace fairylab {

struct Setup;

/// Clauses on what a piece's diagram does not show: blocking, hopping, regions and promotion. Their
/// squares are White's unless only Black has the piece.
std::vector<std::string> piece_notes(const Rules& rules, PieceType type);

/// The same without those on range, blocking and hopping, which `move_words` has.
std::vector<std::string> role_notes(const Rules& rules, PieceType type);

/// One sentence for each rule that is not about a single piece.
std::vector<std::string> rule_sentences(const Rules& rules);

/// What a position's squares and hands do not show, such as the checks that are left.
std::vector<std::string> position_notes(const Rules& rules, const Setup& setup);

}  // namespace fairylab
