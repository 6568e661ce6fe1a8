#pragma once

#include "engine/search/history.hpp"
#include "engine/search/score.hpp"
#include "engine/search/threats.hpp"

namespace fairylab {

/// The moves' orders are scanned this many at a time.
inline constexpr std::size_t kOrderLanes = 8;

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
    Move excluded{};                  ///< left out by a test for a singular move
    HistoryEntry* replies = nullptr;  ///< to `move`
    HistoryEntry* tally = nullptr;    ///< of `move`, if it is quiet
    int reduction = 0;                ///< of the search of `move`
    int cutoffs = 0;                  ///< at this ply, since the search entered the node two plies up

    int line_length = 0;
    std::array<Move, kMaxPly> line{};

    Threats<Bits> threats;  ///< found only at a node that looks at quiet moves
    MoveList moves;
    alignas(32) std::array<int, MoveList::kCapacity + kOrderLanes> order{};
    std::array<Move, MoveList::kCapacity> losing{};  ///< captures put off to the last

    void start_line(Move first, const Frame& next) {
        line[0] = first;
        std::copy_n(next.line.begin(), next.line_length, line.begin() + 1);
        line_length = next.line_length + 1;
    }
};

}  // namespace fairylab
