#pragma once

#include "selfplay/logs/game_record.hpp"
#include "selfplay/runs/run.hpp"
#include "support/monitor.hpp"

namespace fairylab {

/// Plays games of one run, one at a time, with players of its own.
class Referee {
public:
    /// The arguments must outlive the referee.
    Referee(const RunSettings& settings, const Monitor& monitor);

    /// Refuses a player that cannot start, or does not know the variant.
    void check_players();

    GameRecord play(std::uint64_t index);

    /// The time that its players and openings have spent searching.
    [[nodiscard]] Milliseconds search_time() const { return search_time_; }

private:
    void play_and_record(Game& game, Move move, std::optional<int> score, GameRecord& record) const;
    Game open(GameRecord& record);
    Decision ask(Player& player, const Game& game, ByColor<Milliseconds>& clocks);

    const RunSettings& settings_;
    const Monitor& monitor_;
    OpeningMaker openings_;
    Probing probing_;  ///< the tables by which it adjudicates
    std::vector<std::unique_ptr<Player>> players_;
    Milliseconds search_time_{};
};

}  // namespace fairylab
