#include "analysis/values/points.hpp"

#include <cmath>

#include "engine/variant/worth.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

struct OrthodoxPiece {
    std::string_view betza;
    std::string_view key;
    double points;
};

constexpr std::array<OrthodoxPiece, 4> kOrthodoxPieces{
    {{"Q", "queen", 9.5}, {"R", "rook", 5}, {"B", "bishop", 3.25}, {"N", "knight", 3.25}}};

/// Below this an extra knight adds under 4 points of score in 100.
constexpr double kLeastLogitsAPoint = 0.05;

// An interval is of no use if it reaches further from its value than both of these.
constexpr double kWidestInPoints = 0.5;
constexpr double kWidestShareOfValue = 0.25;

}  // namespace

PointScale point_scale_of(const Rules& rules) {
    PointScale scale;
    for (const auto& [betza, key, points] : kOrthodoxPieces) {
        const auto type = type_moving_as(rules, betza, key);
        if (!type || !rules.mobility_region(Color::White, *type).all()) continue;
        scale.anchors.push_back(*type);
        scale.points += points;
    }
    const std::vector<PieceType> types = types_in_array(rules);
    if (!scale.anchors.empty() || types.empty()) return scale;
    const double halves = std::round(rough_worth(rules, rules.piece(types.front()).movement) / 50.0);
    return {{types.front()}, std::max(halves / 2, 1.0), false};
}

std::string scale_sentence(const Rules& rules, const PointScale& scale) {
    std::vector<std::string> names;
    names.reserve(scale.anchors.size());
    for (const PieceType type : scale.anchors) names.push_back(rules.piece(type).name);
    if (!scale.is_orthodox)
        return fmt::format(
            "No piece moves as a queen, rook, bishop or knight, so the {} is set at {:g} points, as its "
            "moves suggest.",
            names.front(), scale.points);
    return fmt::format("The scale is that of chess, where {} {} {:g} points.", join(names, " + "),
                       names.size() > 1 ? "make" : "would be", scale.points);
}

Finding points_finding(const PointScale& scale, PieceType piece, const Estimate& anchors,
                       const std::optional<Estimate>& ratio) {
    if (anchors.high < kLeastLogitsAPoint * scale.points)
        return Finding::unknown("material does not decide this game: extra pieces bring a side no more wins");
    if (!ratio) return Finding::unknown(std::string(kTooFewGames));
    if (scale.anchors == std::vector{piece}) return {Estimate{scale.points, scale.points, scale.points}};
    return {Estimate{scale.points * ratio->value, scale.points * ratio->low, scale.points * ratio->high}};
}

Finding if_narrow_enough(const Finding& points) {
    const Estimate estimate = points.estimate.value_or(Estimate());
    const double widest = std::max(kWidestInPoints, kWidestShareOfValue * std::abs(estimate.value));
    return estimate.half_width() > widest ? Finding::unknown(std::string(kTooFewGames)) : points;
}

Finding points_unknown(Evidence evidence, const PieceRule& piece) {
    return Finding::unknown(lack_of_evidence(evidence, piece, std::string(kTooFewGames)));
}

Finding score_in_points(const Finding& score, const Finding& logits_a_point) {
    if (!score.estimate) return score;
    if (!logits_a_point.estimate) return logits_a_point;
    // Further out, a score no longer grows with material as the logistic curve says.
    constexpr double kMostLopsided = 0.45;
    const auto [value, low, high] = *score.estimate;
    if (std::max(high - 0.5, 0.5 - low) > kMostLopsided)
        return Finding::unknown("the score is too lopsided to scale");
    const auto logit = [](double share) { return std::log(share / (1 - share)); };
    const Estimate lead{logit(value), logit(low), logit(high)};
    const Estimate& unit = *logits_a_point.estimate;
    const auto ratio =
        fieller_ratio(lead.value, unit.value, {lead.variance(), 0, unit.variance()}, kNormal975);
    return ratio ? Finding{ratio} : Finding::unknown("these games do not show what material is worth");
}

}  // namespace fairylab
