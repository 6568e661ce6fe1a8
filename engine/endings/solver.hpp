#pragma once

#include "engine/endings/table.hpp"
#include "support/monitor.hpp"

namespace fairylab {

/// A table to be solved.
struct TableOrder {
    const EndingRules& endings;
    Material material;
    TableLookup lookup;  ///< for the positions that its exits lead to; any thread may call it

    /// If set, a score counts the plies until a move sets the halfmove clock back, and not until the game
    /// ends. Such a move is an exit even if the material stays, so `lookup` must have a table for that too.
    bool ends_at_progress = false;
    int most_plies = ExactScore::kSlowest;  ///< a longer win is a draw
};

/// Retrograde analysis. The table does not depend on the threads.
TablePtr solve_table(const TableOrder& order, const ParallelFor& for_each, Monitor& monitor);

}  // namespace fairylab
