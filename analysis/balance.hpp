#pragma once

#include <map>
#include <span>

#include "selfplay/log_reader.hpp"
#include "stats/estimate.hpp"

namespace fairylab {

/// An option that the inventor's text leaves open, and how many games it ended.
struct Assumption {
    std::string option;
    std::optional<std::uint64_t> games_decided;  ///< unknown for an option that is no way to end a game
};

/// The games of one variant that were played with the same settings.
struct Balance {
    std::string variant;
    std::string rules;
    std::uint64_t nodes = 0;  ///< 0 if the games were timed
    std::string pace;
    std::uint64_t games = 0;
    std::uint64_t distinct_games = 0;
    Finding white_score;
    Finding draw_rate;
    Finding plies;
    std::map<std::string, std::uint64_t> endings;
    std::vector<Assumption> assumptions;
    std::vector<std::string> warnings;
};

/// One entry for each variant and each way of playing it, in the order met. Seeds are pooled.
std::vector<Balance> balance_from_logs(std::span<const Path> logs, Monitor& monitor);

/// One entry less the first.
struct BalanceDifference {
    std::size_t entry;
    Finding white_score;
    Finding draw_rate;
    Finding plies;
};

std::vector<BalanceDifference> differences(std::span<const Balance> entries);

Json to_json(std::span<const Balance> entries);

}  // namespace fairylab
