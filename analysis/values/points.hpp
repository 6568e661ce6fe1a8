#pragma once

#include "analysis/values/worth.hpp"

/// Values on the scale that players use for chess.
namespace fairylab {

/// The pieces that fix the scale. It is a choice of unit, and moves no ratio.
struct PointScale {
    std::vector<PieceType> anchors;
    double points = 0;        ///< that they have together
    bool is_orthodox = true;  ///< if not, the points are only what the anchor's moves suggest
};

/// The array's queen, rook, bishop and knight, or else its strongest piece. The pawn is too poor a ruler.
PointScale point_scale_of(const Rules& rules);

/// Says what the points are anchored to.
std::string scale_sentence(const Rules& rules, const PointScale& scale);

/// Players mean a piece's worth while there are still trades to decide on, so the ending does not count.
inline constexpr ByStage<double> kStageWeightsOfPoints{{2, 1, 0}};

inline constexpr std::string_view kTooFewGames = "too few games";
inline constexpr std::string_view kNoLaterStages =
    "captured pieces come back, so a game from the full array stays in its opening";

/// A piece's points, from the anchors' joint effect in logits and the piece's ratio to that. There are none
/// if material does not decide the game.
Finding points_finding(const PointScale& scale, PieceType piece, const Estimate& anchors,
                       const std::optional<Estimate>& ratio);

/// Withholds points whose interval is too wide to be of use.
Finding if_narrow_enough(const Finding& points);

/// Why a fit has no points for a piece.
Finding points_unknown(Evidence evidence, const PieceRule& piece);

/// What a score from a full array is worth in points, which are pawns of chess.
Finding score_in_points(const Finding& score, const Finding& logits_a_point);

}  // namespace fairylab
