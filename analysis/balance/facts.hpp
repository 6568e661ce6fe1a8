#pragma once

#include <span>

#include "engine/variant/variant.hpp"
#include "selfplay/logs/game_record.hpp"
#include "support/files.hpp"

namespace fairylab {

/// All that the measures of balance need of one game.
struct GameFacts {
    static constexpr int kLead = 100;         ///< centipawns
    static constexpr int kSettledLead = 200;  ///< centipawns
    static constexpr std::size_t kOpeningPlies = 4;

    Result result = Result::Draw;
    std::string termination;
    int plies = 0;
    int legal_moves = 0;         ///< summed over the plies
    int lead_changes = 0;        ///< from one side's kLead to the other's
    int settled_ply = 0;         ///< of a won game: after it the winner always had kSettledLead
    std::uint64_t opening = 0;   ///< a hash of the first kOpeningPlies
    std::uint64_t identity = 0;  ///< and of them all
    std::vector<int> moves_by_type{};
};

GameFacts facts_of(const VariantPtr& variant, const GameRecord& record);

/// The text of a file that saves replaying the games.
std::string facts_file_text(std::span<const GameFacts> games);

/// Refuses a file that is not of that many games of these rules.
std::vector<GameFacts> read_facts_file(const Rules& rules, const Path& path, std::uint64_t games);

}  // namespace fairylab
