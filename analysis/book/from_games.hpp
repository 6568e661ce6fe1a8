#pragma once

#include "engine/book/book.hpp"
#include "selfplay/formats/game_files.hpp"
#include "support/monitor.hpp"

namespace fairylab {

struct GatheringPlan {
    static constexpr int kUsualPlies = 20;
    static constexpr int kLeastFewestGames = 2;
    static constexpr int kUsualFewestGames = 3;

    int plies = kUsualPlies;
    int fewest_games = kUsualFewestGames;
    Strictness strictness = Strictness::Refuse;
};

/// The moves that were played often enough in logs and PGN files, each with its record.
Book book_from_games(std::span<const Path> files, SharedRules rules, const GatheringPlan& plan,
                     Monitor& monitor);

}  // namespace fairylab
