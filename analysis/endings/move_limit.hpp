#pragma once

#include "engine/endings/tablebase.hpp"

namespace fairylab {

/// Finds what the move limit does to a game's endings, for positions whose halfmove clock is at 0. All
/// material is as it is stored, and the game must have a limit.
class LimitJudge {
public:
    /// The arguments must outlive it.
    LimitJudge(Tablebase& tablebase, Monitor& monitor);

    /// A limit of so many plies spoils no win. It is only a rough bound unless it is above the game's own.
    int enough_plies(const Material& material);

    /// A table whose wins and losses are those that the limit allows. Their lengths mean nothing.
    TablePtr within_limit(const Material& material);

private:
    using TableMap = std::map<Material, TablePtr>;

    TablePtr solve_to_progress(const Material& material, const TableMap& after_progress, int most_plies);
    TablePtr solve_within_limit(const Material& material);

    Tablebase& tablebase_;
    Monitor& monitor_;
    int limit_;  ///< in plies
    std::map<Material, int> enough_;
    TableMap limited_;
};

}  // namespace fairylab
