#pragma once

#include "engine/book/book.hpp"
#include "engine/eval/weights.hpp"
#include "support/monitor.hpp"

namespace fairylab {

struct BookEffort {
    std::uint64_t positions = 0;
    std::uint64_t nodes = 0;  ///< nodes for each search; a position takes about two searches
};

struct GrowthPlan {
    static constexpr int kUsualSpread = 10;

    Weights weights;
    BookEffort effort;
    Path file;
    bool allow_other_engine = false;

    /// A line that gives away this many centipawns goes one ply less deep.
    int spread = kUsualSpread;
};

/// Grows the book in the file, or a new one, by drop-out expansion. It is saved now and then, and when the
/// work is stopped. Neither the threads nor any stop changes the result.
Book grow_book(const GrowthPlan& plan, Monitor& monitor);

}  // namespace fairylab
