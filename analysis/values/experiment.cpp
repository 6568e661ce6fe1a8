#include "analysis/values/experiment.hpp"

#include "support/random.hpp"

namespace fairylab {
namespace {

using StageFits = std::vector<RandomEffectsFit>;

constexpr std::string_view kTooFewImbalances =
    "a phase has too few different imbalances to tell the pieces apart";

std::optional<std::string> lack_in(const Rules& rules, const RandomEffectsFit& fit, PieceType piece,
                                   PieceType unit) {
    if (!fit.spread()) return std::string(kTooFewImbalances);
    for (const PieceType type : {piece, unit}) {
        if (fit.evidence(index(type)) == Evidence::Enough) continue;
        return lack_of_evidence(fit.evidence(index(type)), rules.piece(type),
                                fmt::format("the {} is too rare: each phase takes {} pairs of games in {} "
                                            "different imbalances with it",
                                            rules.piece(type).name, RandomEffectsFit::kFewestOutcomes,
                                            RandomEffectsFit::kFewestCells));
    }
    return std::nullopt;
}

/// Over the whole game, a piece's effect is the sum of its effects in the stages that were fitted.
Effect effect_over(const StageFits& fits, PieceType type, std::optional<Stage> only) {
    Effect sum;
    for (const Stage stage : kStages) {
        if (only.value_or(stage) == stage) sum.add(fits[index(stage)].effect(index(type)));
    }
    return sum;
}

Finding experiment_ratio(const Rules& rules, const StageFits& fits, PieceType piece, PieceType unit,
                         std::optional<Stage> only) {
    const auto is_fitted = [](const RandomEffectsFit& fit) { return fit.spread().has_value(); };
    const bool any_fitted = std::ranges::any_of(fits, is_fitted);
    for (const Stage stage : kStages) {
        // A stage that is missing for every piece leaves them comparable, unlike one missing for some.
        const RandomEffectsFit& fit = fits[index(stage)];
        if (only ? stage != *only : any_fitted && !is_fitted(fit)) continue;
        if (const auto lack = lack_in(rules, fit, piece, unit)) return Finding::unknown(*lack);
    }
    return ratio_finding(rules, piece, unit,
                         ratio_of(effect_over(fits, piece, only), effect_over(fits, unit, only)));
}

/// Points are a mean over the level trades, and any run plays much the same ones. So only this share of their
/// lack of fit is error.
constexpr double kMisfitInPoints = 0.15;

/// Reads points from the stages' fits.
class ExperimentPoints {
public:
    ExperimentPoints(VariantPtr variant, StageFits fits)
        : variant_(std::move(variant)), scale_(point_scale_of(variant_->rules())), fits_(std::move(fits)) {
        // Material does more in a middlegame, which would make that count for more than its weight.
        for (const Stage stage : kStages) {
            if (weight(stage, std::nullopt) == 0) continue;
            const Estimate anchors = effect(scale_.anchors, stage).estimate();
            if (!(anchors.low > 0)) {
                weights_ = kStageWeightsOfPoints;
                return;
            }
            weights_[stage] /= anchors.value;
        }
    }

    Finding operator()(PieceType piece, std::optional<Stage> only) const {
        if (const auto lack = lack_of(piece, only)) return *lack;
        const Effect anchors = effect(scale_.anchors, only, kMisfitInPoints);
        return points_finding(scale_, piece, anchors.estimate(),
                              ratio_of(effect({&piece, 1}, only, kMisfitInPoints), anchors));
    }

    [[nodiscard]] Effect linear(PieceType piece) const {
        Effect points;
        points.add(linear_ratio(effect({&piece, 1}, std::nullopt), effect(scale_.anchors, std::nullopt)),
                   scale_.points);
        return points;
    }

    [[nodiscard]] Finding logits_a_point() const {
        if (const auto lack = lack_of(scale_.anchors.front(), Stage::Opening)) return *lack;
        Effect unit;
        unit.add(effect(scale_.anchors, Stage::Opening), 1 / scale_.points);
        return {unit.estimate()};
    }

private:
    /// A stage that is missing for every piece is left out.
    [[nodiscard]] double weight(Stage stage, std::optional<Stage> only) const {
        if (!fits_[index(stage)].spread()) return 0;
        return only ? static_cast<double>(stage == only) : weights_[stage];
    }

    [[nodiscard]] double total_weight(std::optional<Stage> only) const {
        double total = 0;
        for (const Stage stage : kStages) total += weight(stage, only);
        return total;
    }

    [[nodiscard]] std::optional<Finding> lack_of(PieceType piece, std::optional<Stage> only) const {
        const Rules& rules = variant_->rules();
        if (only && only != Stage::Opening && rules.drops.captures_to_hand)
            return Finding::unknown(std::string(kNoLaterStages));
        if (total_weight(only) == 0) return Finding::unknown(std::string(kTooFewGames));
        std::vector<PieceType> needed = scale_.anchors;
        needed.push_back(piece);
        for (const Stage stage : kStages) {
            for (const PieceType type : needed) {
                const Evidence evidence = fits_[index(stage)].evidence(index(type));
                if (weight(stage, only) > 0 && evidence != Evidence::Enough)
                    return points_unknown(evidence, rules.piece(type));
            }
        }
        return std::nullopt;
    }

    /// The pieces' joint effect, as a weighted mean over the stages.
    [[nodiscard]] Effect effect(std::span<const PieceType> pieces, std::optional<Stage> only,
                                double misfit = 1) const {
        Effect sum;
        for (const Stage stage : kStages) {
            const double share = weight(stage, only) / total_weight(only);
            for (const PieceType type : pieces) {
                if (share > 0) sum.add(fits_[index(stage)].effect(index(type), misfit, index(stage)), share);
            }
        }
        return sum;
    }

    VariantPtr variant_;
    PointScale scale_;
    StageFits fits_;
    ByStage<double> weights_ = kStageWeightsOfPoints;
};

/// A key that is the same in every run, so that the errors of two runs can be paired.
std::uint64_t cluster_of(const Surplus& trade) {
    std::uint64_t hash = 0;
    for (const int count : trade) hash = hash_pair(hash, count);
    return hash;
}

Finding lack_of_fit_in(const RandomEffectsFit& fit) {
    const auto& spread = fit.spread();
    if (!spread) return Finding::unknown(std::string(kTooFewImbalances));
    const auto near_level = [](double logits) { return logistic(logits) - 0.5; };
    return {Estimate{near_level(spread->value), near_level(spread->low), near_level(spread->high)}};
}

}  // namespace

void ImbalanceExperiment::add_game(const LoggedGame& logged) {
    const Rules& rules = variant_->rules();
    const GameRecord& record = logged.record;
    HalfPair half{surplus_in(rules, parse_fen(rules, record.start_fen)), record.stage.value(),
                  white_score(record.result)};
    const auto [waiting, is_first] = waiting_.try_emplace({logged.run->hash, record.pair}, half);
    if (is_first) return;
    const HalfPair partner = std::move(waiting_.extract(waiting).mapped());
    if (partner.surplus != reversed(half.surplus) || partner.stage != half.stage)
        refuse("it is not the other game of pair {} with the colours swapped", record.pair);

    const bool forward = half.surplus > partner.surplus;
    const Surplus& surplus = forward ? half.surplus : partner.surplus;
    Cell& cell = cells_[half.stage][surplus];
    cell.cluster = *clusters_.insert(cluster_of(surplus)).first;
    cell.predictors.assign(surplus.begin(), surplus.end());
    cell.add(0.5 + (forward ? 1 : -1) * (half.score - partner.score) / 2);
    ++pairs_;
}

void ImbalanceExperiment::add_games(const ImbalanceExperiment& other) {
    for (const Stage stage : kStages) {
        for (const auto& [surplus, theirs] : other.cells_[stage]) {
            Cell& cell = cells_[stage][surplus];
            cell = {theirs.cluster, theirs.predictors, cell.count + theirs.count, cell.total + theirs.total,
                    cell.squares + theirs.squares};
        }
    }
    clusters_.insert(other.clusters_.begin(), other.clusters_.end());
    pairs_ += other.pairs_;
}

std::vector<Cell> ImbalanceExperiment::cells(Stage stage) const {
    std::vector<Cell> all;
    for (const auto& [surplus, cell] : cells_[stage]) all.push_back(cell);
    return all;
}

Cell ImbalanceExperiment::cell(const Surplus& trade, Stage stage) const {
    const auto found = cells_[stage].find(std::max(trade, reversed(trade)));
    if (found == cells_[stage].end()) return {};
    const Cell& stored = found->second;
    if (found->first == trade) return stored;
    return {stored.cluster,
            {trade.begin(), trade.end()},
            stored.count,
            stored.count - stored.total,
            stored.count - 2 * stored.total + stored.squares};
}

ExperimentFit ImbalanceExperiment::fit() const {
    ExperimentFit result;
    if (pairs_ == 0) {
        const Finding not_run = Finding::unknown("no imbalance experiment was run");
        result.ruler = [not_run](auto...) { return Finding(not_run); };
        result.points = [not_run](auto...) { return Finding(not_run); };
        result.lack_of_fit.fill(not_run);
        result.logits_a_point = not_run;
        return result;
    }
    StageFits fits;
    for (const Stage stage : kStages)
        result.lack_of_fit[stage] =
            lack_of_fit_in(fits.emplace_back(cells(stage), variant_->rules().pieces.size()));
    const ExperimentPoints points(variant_, fits);
    result.points = points;
    result.points_effect = [points](PieceType piece) { return points.linear(piece); };
    result.logits_a_point = points.logits_a_point();
    result.effect = [fits](PieceType piece, PieceType unit) {
        return linear_ratio(effect_over(fits, piece, std::nullopt), effect_over(fits, unit, std::nullopt));
    };
    result.ruler = [variant = variant_, fits = std::move(fits)](PieceType piece, PieceType unit,
                                                                std::optional<Stage> stage) {
        return experiment_ratio(variant->rules(), fits, piece, unit, stage);
    };
    return result;
}

}  // namespace fairylab
