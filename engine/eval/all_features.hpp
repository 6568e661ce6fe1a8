#pragma once

#include "engine/eval/ending_features.hpp"
#include "engine/eval/goal_features.hpp"
#include "engine/eval/piece_features.hpp"

namespace fairylab {

/// Adds every feature that PawnFeatures leaves out.
template <class Board, class Bits, class Sink>
void add_uncached_features(const Board& position, const Layout& layout, const Geometry<Bits>& geometry,
                           const PawnStructure<Bits>& pawns, const AttackMap<Bits>& attacks, Sink& sink) {
#pragma GCC unroll 1
    for (const Color color : kColors) {
        sink.add_side(color, [&](auto& side) {
            PieceFeatures(position, layout, geometry, pawns, attacks, color, side).add_all();
            if (layout.has_goal_terms) GoalFeatures(position, layout, attacks, color, side).add_all();
        });
    }
    EndingFeatures(position, layout, geometry, sink).add_all();
}

}  // namespace fairylab
