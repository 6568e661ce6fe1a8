#pragma once

#include "engine/board/bitboard.hpp"
#include "engine/variant/betza.hpp"

namespace fairylab {

/// One direction of a lame or hopping move, such as the xiangqi horse's or cannon's, from one square.
template <class Bits>
struct Trail {
    Bits gate;  ///< these squares must be empty
    Bits ray;
    Bits landings;  ///< the part of the ray on which the piece may stop
    Way way;
    bool ascends;  ///< the square numbers rise along the ray

    [[nodiscard]] bool hops() const { return way == Way::Hop || way == Way::Grasshop; }

    /// The squares that decide whether it gets to `target`, which is on its ray.
    [[nodiscard]] Bits way_to(Square target) const {
        return gate | (through_first(ray, Bits(target)) ^ Bits(target));
    }

    [[nodiscard]] Bits targets(Bits occupied) const {
        if ((gate & occupied).any()) return {};
        const Bits near = through_first(ray, occupied);
        if (!hops()) return near & landings;
        const Bits beyond = ray ^ near;
        return through_first(beyond, way == Way::Hop ? occupied : beyond) & landings;
    }

private:
    [[nodiscard]] Bits through_first(Bits squares, Bits blockers) const {
        blockers &= squares;
        if (ascends || blockers.empty()) return squares & blockers.through_lowest();
        const Bits first(blockers.highest());
        return squares & (first | ~first.through_lowest());
    }
};

}  // namespace fairylab
