#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/board/fen.hpp"
#include "selfplay/openings/stage.hpp"
#include "support/json_fwd.hpp"

namespace fairylab {

/// For each piece type, one army's count less the other's.
using Surplus = std::vector<int>;

/// White's pieces less Black's.
Surplus surplus_in(const Rules& rules, const Setup& setup);

Surplus reversed(Surplus surplus);

/// Every type that is not royal, sorted by `rough_worth` from the strongest.
std::vector<PieceType> valued_types(const Rules& rules);

/// Counts a type in the starting position: both sides' pieces, on the board and in hand.
int count_in_array(const Rules& rules, PieceType type);

/// The pawn-like type. In a game without one, it is a type of which the array has a rank's worth.
std::optional<PieceType> infantry_of(const Rules& rules);

/// Finds a piece by its letter or its name, and refuses a royal one.
PieceType parse_piece(const Rules& rules, std::string_view text);

/// Reads a trade such as "G:QN": the pieces that only one army has, and those that only the other has.
Surplus parse_trade(const Rules& rules, std::string_view text);
std::string trade_text(const Rules& rules, const Surplus& surplus);

/// One row of an experiment's design.
struct Trial {
    std::string trade;
    Stage stage = Stage::Opening;
    int share = 1;  ///< its share of the pairs, relative to the other trials'
};

/// Which trial a pair plays. Any run of pairs holds each in nearly its exact share.
std::size_t trial_of_pair(std::span<const Trial> trials, std::uint64_t pair);

Json to_json(std::span<const Trial> trials);
std::vector<Trial> trials_from_json(const Rules& rules, const Json& list);

Stage stage_field(const Json& object, const std::string& name);

}  // namespace fairylab
