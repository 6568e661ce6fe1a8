#pragma once

#include "engine/search/history.hpp"
#include "engine/search/score.hpp"
#include "engine/search/threats.hpp"

namespace fairylab {

/// What the search keeps for one ply. Frames lie in an array, so a frame's neighbours are the plies
/// before and after it.
template <class Bits>
struct Frame {
    int ply = 0;
    int raw_evaluation = kNoScore;
    int evaluation = kNoScore;  ///< corrected; none in check
    int reversible_plies = 0;   ///< how far back a repetition could be
    int double_extensions = 0;
    Move move{};  ///< being searched; none for a null move
    Move killer{};
    Move excluded{};           ///< left out by a test for a singular move
    Tally* replies = nullptr;  ///< to `move`

    int line_length = 0;
    std::array<Move, kMaxPly> line{};

    Threats<Bits> threats;  ///< found only at a node that looks at quiet moves
    MoveList moves;
    std::array<int, MoveList::kCapacity> order{};

    void start_line(Move first, const Frame& next) {
        line[0] = first;
        std::copy_n(next.line.begin(), next.line_length, line.begin() + 1);
        line_length = next.line_length + 1;
    }
};

}  // namespace fairylab
