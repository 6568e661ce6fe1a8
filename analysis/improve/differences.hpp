#pragma once

#include <functional>

#include "engine/variant/rules.hpp"

/// How a changed game differs from its parent, and one army from the other.
namespace fairylab {

/// The letters of the pieces that are new, or whose moves or promotion differ.
std::string pieces_changed(const Rules& before, const Rules& after);

/// The squares with another piece on them, or with one that is changed, or with another role.
std::vector<Coord> squares_changed(const Rules& before, const Rules& after);

/// The sum of `worth` over a side's pieces at the start, but for the royal ones.
double army_worth(const Rules& rules, Color color, const std::function<double(const PieceRule&)>& worth);

}  // namespace fairylab
