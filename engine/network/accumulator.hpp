#pragma once

#include "engine/network/input_reader.hpp"
#include "engine/network/kernels.hpp"

namespace fairylab {

/// A network's sums for each position of the line that is being searched. A position's are found only if it
/// is evaluated, from those of the nearest one before it that was.
template <class Bits>
class Accumulator {
public:
    /// It has room for `heights` positions.
    Accumulator(const Tables<Bits>& tables, NetworkPtr network, int heights,
                VectorCode code = vector_codes_here().back());

    /// Makes this the position at height 0.
    void set_root(const Position<Bits>& position);

    /// These changes have led from the position at the height below to this one.
    void follow(int height, const Position<Bits>& position, const Changes& changes);

    /// Returns centipawns for the side to move. The attacks must be those of the position at that height.
    int evaluate(int height, const Position<Bits>& position, const AttackMap<Bits>& attacks);

private:
    struct Level {
        bool is_summed = false;
        InputList gained;
        InputList lost;
    };

    /// Below the root there is a row of zeros.
    std::int16_t* sums_at(int height) {
        return sums_[(height + 1) * network_->width() / Network::Line::kLanes].lanes.data();
    }

    NetworkPtr network_;
    InputReader<Bits> reader_;
    Kernels kernels_;
    std::vector<Level> levels_;
    std::vector<Network::Line> sums_;
};

}  // namespace fairylab
