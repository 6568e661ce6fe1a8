#pragma once

#include "engine/eval/ending_features.hpp"
#include "engine/eval/goal_features.hpp"
#include "engine/eval/piece_features.hpp"

namespace fairylab {

/// Adds every feature that PawnFeatures leaves out.
template <class Board, class Bits, class Sink>
void add_uncached_features(const Board& position, const Layout& layout, const Geometry<Bits>& geometry,
                           const PawnStructure<Bits>& pawns, AttackMap<Bits>& attacks, Sink& sink) {
    attacks.compute(position, layout, pawns);
    PieceFeatures<Color::White, Board, Sink>(position, layout, geometry, pawns, attacks, sink).add_all();
    PieceFeatures<Color::Black, Board, Sink>(position, layout, geometry, pawns, attacks, sink).add_all();
    EndingFeatures(position, layout, geometry, sink).add_all();
    if (!layout.has_goal_terms) return;
    for (const Color color : kColors) GoalFeatures(position, layout, attacks, color, sink).add_all();
}

}  // namespace fairylab
