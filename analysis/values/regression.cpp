#include "analysis/values/regression.hpp"

#include <algorithm>

#include "selfplay/formats/quiet.hpp"

namespace fairylab {
namespace {

/// Material that has stood for fewer plies may be the middle of an exchange.
constexpr int kPliesToSettle = 4;

/// Positions further from a capture or pawn move are shuffling, which would swamp the rest.
constexpr int kLongestShuffle = 20;

/// These are the side to move, and White's own edge, which would otherwise be credited to its pieces.
constexpr std::size_t kOtherPredictors = 2;

Finding regression_ratio(const Rules& rules, const LogisticFit& fit, PieceType piece, PieceType unit) {
    for (const PieceType type : {piece, unit}) {
        if (fit.evidence(index(type)) == Evidence::Enough) continue;
        return Finding::unknown(lack_of_evidence(
            fit.evidence(index(type)), rules.piece(type),
            fmt::format("the {} is too rare: the sides differ by it in {} usable games, and it takes {}",
                        rules.piece(type).name, fit.groups_with(index(type)), LogisticFit::kFewestGroups)));
    }
    return ratio_finding(rules, piece, unit, fit.ratio(index(piece), index(unit)));
}

Finding regression_points(const Rules& rules, const PointScale& scale, const LogisticFit& fit,
                          PieceType piece) {
    std::vector<std::size_t> anchors;
    for (const PieceType type : scale.anchors) {
        if (fit.evidence(index(type)) != Evidence::Enough)
            return points_unknown(fit.evidence(index(type)), rules.piece(type));
        anchors.push_back(index(type));
    }
    if (fit.evidence(index(piece)) != Evidence::Enough)
        return points_unknown(fit.evidence(index(piece)), rules.piece(piece));
    return points_finding(scale, piece, fit.sum(anchors), fit.ratio_to_sum(index(piece), anchors));
}

}  // namespace

void ValueRegression::add_game(const LoggedGame& logged) {
    ++games_;
    const std::uint64_t group = logged.group();
    int plies_unchanged = kPliesToSettle;
    // Nothing that happens later in the game may decide whether a position counts: it would leak the result.
    logged.replay([&](const Game& game, Move move, const Ply& ply) {
        if (is_settled(game, move, ply) && plies_unchanged >= kPliesToSettle &&
            game.halfmove_clock() <= kLongestShuffle)
            add_position(group, game, logged.record.result);
        plies_unchanged = game.is_noisy(move) ? 0 : plies_unchanged + 1;
    });
}

void ValueRegression::add_games(const ValueRegression& other) {
    games_ += other.games_;
    positions_ += other.positions_;
    for (const Stage stage : kStages) {
        for (const auto& [group, observations] : other.stages_[stage])
            std::ranges::copy(observations, std::back_inserter(stages_[stage][group]));
    }
}

void ValueRegression::add_position(std::uint64_t group, const Game& game, Result result) {
    ++positions_;
    Observation seen{{}, white_score(result)};
    seen.predictors.reserve(game.rules().pieces.size() + kOtherPredictors);
    for (const PieceType type : game.rules().types())
        seen.predictors.push_back(game.count(Color::White, type) - game.count(Color::Black, type));
    seen.predictors.push_back(sign(game.side_to_move()));
    seen.predictors.push_back(1);
    std::vector<Observation>& earlier = stages_[stage_at(game.phase())][group];
    // Material stands for many plies, so most positions repeat one of the last two.
    const auto recent = std::span(earlier).last(std::min<std::size_t>(earlier.size(), 2));
    const auto same = std::ranges::find_if(recent, [&](const Observation& other) {
        return other.predictors == seen.predictors && other.outcome == seen.outcome;
    });
    if (same != recent.end()) {
        ++same->count;
    } else {
        earlier.push_back(std::move(seen));
    }
}

RegressionRulers ValueRegression::rulers() const {
    if (games_ == 0) {
        const auto none = [](auto...) {
            return Finding::unknown("there are no games from even starts to regress on");
        };
        return {none, none};
    }
    const std::size_t predictors = variant_->rules().pieces.size() + kOtherPredictors;
    // A side that is a queen down and plays on often has an attack, which would cheapen every large piece.
    const auto fit_to = [&](std::span<const Stage> stages) {
        GroupedObservations data;
        for (const Stage stage : stages) {
            for (const auto& [group, observations] : stages_[stage])
                data[group].insert(data[group].end(), observations.begin(), observations.end());
        }
        return LogisticFit(discount_sure_outcomes(std::move(data), predictors), predictors);
    };
    std::vector<LogisticFit> by_stage;
    by_stage.reserve(kStages.size());
    for (const Stage& stage : kStages) by_stage.push_back(fit_to({&stage, 1}));
    const bool has_stages = !variant_->rules().drops.captures_to_hand;
    const LogisticFit before_the_ending = has_stages && !stages_[Stage::Middlegame].empty()
                                              ? fit_to(std::array{Stage::Opening, Stage::Middlegame})
                                              : by_stage.front();
    const auto is_reached = [has_stages](std::optional<Stage> stage) {
        return has_stages || stage.value_or(Stage::Opening) == Stage::Opening;
    };
    return {[=, variant = variant_, overall = fit_to(kStages)](PieceType piece, PieceType unit,
                                                               std::optional<Stage> stage) {
                if (!is_reached(stage)) return Finding::unknown(std::string(kNoLaterStages));
                return regression_ratio(variant->rules(), stage ? by_stage[index(*stage)] : overall, piece,
                                        unit);
            },
            [=, variant = variant_, scale = point_scale_of(variant_->rules())](PieceType piece,
                                                                               std::optional<Stage> stage) {
                if (!is_reached(stage)) return Finding::unknown(std::string(kNoLaterStages));
                return regression_points(variant->rules(), scale,
                                         stage ? by_stage[index(*stage)] : before_the_ending, piece);
            }};
}

}  // namespace fairylab
