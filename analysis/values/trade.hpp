#pragma once

#include "analysis/values/experiment.hpp"

namespace fairylab {

/// How one trade fared, from its own games alone: values do not quite add.
struct TradeAnswer {
    std::string trade;
    std::uint64_t games = 0;
    Finding score;  ///< the score of the army named first
    ByStage<Finding> score_by_stage;
    Finding gain_in_pawns;  ///< its lead in logits, divided by that of an extra pawn
    std::string verdict;
    std::optional<Finding> score_change{};  ///< from the lowest budget, if this is the highest of several
};

/// The trade by which others are scaled: one pawn for nothing.
Surplus pawn_odds(const Rules& rules);

TradeAnswer answer_trade(const Rules& rules, const ImbalanceExperiment& experiment, const Surplus& trade);

}  // namespace fairylab
