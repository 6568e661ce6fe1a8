#pragma once

#include "engine/eval/ending_features.hpp"
#include "engine/eval/piece_features.hpp"

namespace fairylab {

/// Every feature that FootFeatures leaves out.
template <class Bits, class Sink>
void add_uncached_features(const Position<Bits>& position, const Layout& layout,
                           const Geometry<Bits>& geometry, const FootStructure<Bits>& feet,
                           AttackMap<Bits>& attacks, Sink& sink) {
    attacks.draw(position, layout, feet);
    PieceFeatures<Color::White, Bits, Sink>(position, layout, geometry, feet, attacks, sink).add_all();
    PieceFeatures<Color::Black, Bits, Sink>(position, layout, geometry, feet, attacks, sink).add_all();
    EndingFeatures(position, layout, geometry, sink).add_all();
}

}  // namespace fairylab
