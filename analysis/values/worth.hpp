#pragma once

#include <functional>

#include "engine/variant/rules.hpp"
#include "selfplay/openings/stage.hpp"
#include "stats/estimate.hpp"

namespace fairylab {

/// The units of value. The pawn is the customary one, but ratios to the other two are much tighter.
enum class Unit : std::uint8_t { Pawn, Knight, StrongestOrthodox };
inline constexpr std::array kUnits{Unit::Pawn, Unit::Knight, Unit::StrongestOrthodox};

template <class Value>
using ByUnit = EnumArray<Unit, Value, kUnits.size()>;

constexpr std::string_view name_of(Unit unit) {
    return std::array{"pawn", "knight", "strongest_orthodox"}[index(unit)];
}

/// The piece that serves as each unit, if the game has one.
using Units = ByUnit<std::optional<PieceType>>;

/// Chooses the units among the pieces of the starting array. Unit::Pawn is the pawn-like piece, or else the
/// weakest, and the others are known by their moves. Refuses an array of bare kings.
Units units_of(const Rules& rules);

/// A sentence that says why piece values mean nothing in this game, or else nothing.
std::optional<std::string> why_values_mean_nothing(const Rules& rules);

/// Those of `valued_types` that the game starts with.
std::vector<PieceType> types_in_array(const Rules& rules);

/// The piece of the array that has exactly these moves. Of several, it prefers the one defined as `key`.
std::optional<PieceType> type_moving_as(const Rules& rules, std::string_view betza, std::string_view key);

/// What one method makes of one piece.
struct Worth {
    ByUnit<Finding> overall;
    ByStage<ByUnit<Finding>> by_stage;
    Finding points{};
    ByStage<Finding> points_by_stage{};
};

/// A method's answer to "how many of `unit` is `piece` worth?", in one stage or else over the whole game.
using Ruler = std::function<Finding(PieceType piece, PieceType unit, std::optional<Stage>)>;

/// A method's points for a piece, in one stage or else as they are quoted.
using PointsRuler = std::function<Finding(PieceType piece, std::optional<Stage>)>;

/// Without a ruler for points, they are left unknown.
Worth worth_of(PieceType piece, const Units& units, const Ruler& ruler, const PointsRuler& points = {});

/// A ratio as a fit gave it, with the reason if it gave none.
Finding ratio_finding(const Rules& rules, PieceType piece, PieceType unit, std::optional<Estimate> ratio);

/// Why a fit has no number for a piece. `rarity` is the reason for Evidence::TooRare.
std::string lack_of_evidence(Evidence evidence, const PieceRule& piece, std::string rarity);

}  // namespace fairylab
