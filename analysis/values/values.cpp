#include "analysis/values/values.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "analysis/report/prose.hpp"
#include "stats/replicate_luck.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kFewestImbalances = 20;

/// Sorts by the first measure that has a number for every piece.
void sort_by_value(Values& values) {
    const auto sorts_by = [&](const auto& finding_of) {
        const auto is_known = [&](const PieceValue& piece) { return finding_of(piece).estimate.has_value(); };
        if (!std::ranges::all_of(values.pieces, is_known)) return false;
        std::ranges::stable_sort(values.pieces, std::greater(), [&](const PieceValue& piece) {
            return finding_of(piece).estimate.value_or(Estimate{}).value;
        });
        return true;
    };
    if (sorts_by([&](const PieceValue& piece) { return piece.worth[values.quoted()].points; })) return;
    for (const Method method : {Method::Imbalance, Method::Regression}) {
        if (sorts_by(
                [&](const PieceValue& piece) { return piece.worth[method].overall[values.finest_unit()]; }))
            return;
    }
}

const Finding& finest(const Values& values, PieceType type, Method method) {
    return values.of(type).worth[method].overall[values.finest_unit()];
}

/// The experiment plays the same trades at every budget, and what is odd about each mostly cancels.
std::optional<Finding> paired_change(const std::optional<Effect>& before, std::optional<Effect> after) {
    if (!before || !after) return std::nullopt;
    after->add(*before, -1);
    return Finding{after->estimate()};
}

Finding change_between(const Values& low, const Values& high, PieceType type, Method method) {
    const auto paired = method == Method::Imbalance
                            ? paired_change(low.of(type).in_experiment, high.of(type).in_experiment)
                            : std::nullopt;
    return paired.value_or(difference(finest(high, type, method), finest(low, type, method)));
}

Finding change_in_points(const Values& low, const Values& high, PieceType type) {
    return paired_change(low.of(type).points_in_experiment, high.of(type).points_in_experiment)
        .value_or(difference(high.points(type), low.points(type)));
}

Trend trend_of_points(const Finding& change, const Finding& points, std::size_t pieces) {
    constexpr double kSlightShare = 0.1;
    constexpr double kSlightPoints = 0.5;
    return trend_of(change,
                    std::max(kSlightPoints, kSlightShare * points.estimate.value_or(Estimate()).value),
                    is_clear_among(change, pieces));
}

/// One engine's points. What is odd about each trade is common to all engines, and is left out of the error.
Estimate with_own_error(Effect own, const Effect& pooled, std::size_t engines) {
    const double value = own.value;
    own.add(pooled, -1);
    const double margin = kNormal975 * own.estimate().half_width() / student_975(own.degrees_of_freedom()) /
                          std::sqrt(1 - 1 / static_cast<double>(engines));
    return {value, value - margin, value + margin};
}

void compare_methods(Values& values) {
    if (values.games[Method::Regression] == 0 || values.games[Method::Imbalance] == 0) return;
    std::vector<std::string> gaps;
    std::vector<std::string> unchecked;
    for (const PieceValue& piece : values.pieces) {
        const auto& seen = piece.worth[Method::Regression].points.estimate;
        const auto& tried = piece.worth[Method::Imbalance].points.estimate;
        const std::string& name = values.variant->rules().piece(piece.type).name;
        if (tried && !seen) unchecked.push_back(name);
        if (!tried || !seen || (seen->low <= tried->high && tried->low <= seen->high)) continue;
        const double gap = seen->value - tried->value;
        gaps.push_back(fmt::format("the {} {} points {}", name, decimal_text(std::abs(gap), 1),
                                   gap > 0 ? "higher" : "lower"));
    }
    if (!gaps.empty())
        values.cross_check.push_back(
            fmt::format("The methods disagree: the regression puts {}. It only watches ordinary games, in "
                        "which a piece is won or given up along with a better or worse position. The "
                        "experiment hands pieces out by lot, so it shows cause.",
                        join(gaps, ", and ")));
    if (!unchecked.empty())
        values.cross_check.push_back(
            fmt::format("The regression has no points to compare for the {}.", join(unchecked, ", the ")));
}

void warn_of_gaps(Values& values) {
    const auto is_fitted = [](const Finding& lack) { return lack.estimate.has_value(); };
    for (const Stage stage : {Stage::Opening, Stage::Middlegame}) {
        if (!values.variant->rules().drops.captures_to_hand && !is_fitted(values.lack_of_fit[stage]) &&
            std::ranges::any_of(values.lack_of_fit, is_fitted))
            values.warnings.push_back(fmt::format("the points leave out the {}", name_of(stage)));
    }
    if (values.imbalances > 0 && values.imbalances < kFewestImbalances) {
        values.warnings.push_back(
            fmt::format("only {} different trades were played, so the ranges are rough", values.imbalances));
    }
}

}  // namespace

const PieceValue& Values::of(PieceType type) const {
    return *std::ranges::find(pieces, type, &PieceValue::type);
}

std::string Values::pace_text() const {
    if (nodes.size() < 2 || nodes.size() != paces.size()) return join(paces, " and ");
    std::vector<std::string> counts(nodes.size());
    std::ranges::transform(nodes, counts.begin(), [](std::uint64_t count) { return std::to_string(count); });
    return in_prose(counts) + " nodes a move";
}

Unit Values::finest_unit() const {
    return units[Unit::StrongestOrthodox] ? Unit::StrongestOrthodox : Unit::Pawn;
}

ValueEstimator::ValueEstimator(const VariantPtr& variant)
    : variant_(variant), units_(units_of(variant->rules())) {}

auto ValueEstimator::games_of(const RunPtr& run) -> EngineGames& {
    const auto [known, is_new] = weights_of_runs_.try_emplace(run);
    if (is_new) known->second = compact_text(parse_json(run->line).value("weights", Json()));
    auto engine = engines_.find(known->second);
    if (engine == engines_.end())
        engine =
            engines_
                .emplace(known->second, EngineGames{ValueRegression(variant_), ImbalanceExperiment(variant_)})
                .first;
    return engine->second;
}

void ValueEstimator::add_game(const LoggedGame& logged) {
    require_same_rules(*variant_, logged);
    if (logged.record.stage) {
        games_of(logged.run).experiment.add_game(logged);
        runs_[Method::Imbalance].insert(logged.run);
    } else {
        games_of(logged.run).regression.add_game(logged);
        runs_[Method::Regression].insert(logged.run);
    }
}

void ValueEstimator::forget(Method method) {
    runs_[method].clear();
    for (auto& [weights, games] : engines_) {
        if (method == Method::Imbalance) {
            games.experiment = ImbalanceExperiment(variant_);
        } else {
            games.regression = ValueRegression(variant_);
        }
    }
}

/// Widens a method's intervals as far as the engines' own points differ beyond chance.
void ValueEstimator::add_luck_of_engines(Values& values, Method method) const {
    std::vector<const EngineGames*> players;
    for (const auto& [weights, games] : engines_) {
        if ((method == Method::Imbalance ? games.experiment.games() : games.regression.games()) > 0)
            players.push_back(&games);
    }
    if (players.size() < 2) return;
    std::vector<std::vector<Estimate>> by_piece(values.pieces.size());
    for (const EngineGames* games : players) {
        const ExperimentFit fit = method == Method::Imbalance ? games->experiment.fit() : ExperimentFit();
        const PointsRuler points =
            method == Method::Imbalance ? fit.points : games->regression.rulers().points;
        for (std::size_t i = 0; i < by_piece.size(); ++i) {
            const PieceValue& piece = values.pieces[i];
            auto own = points(piece.type, std::nullopt).estimate;
            if (!own) continue;
            if (method == Method::Imbalance && own->half_width() > 0 && piece.points_in_experiment)
                own = with_own_error(fit.points_effect(piece.type), *piece.points_in_experiment,
                                     players.size());
            by_piece[i].push_back(*own);
        }
    }
    const auto is_compared = [](const std::vector<Estimate>& estimates) { return estimates.size() > 1; };
    if (method == values.quoted() && std::ranges::any_of(by_piece, is_compared))
        values.engines = players.size();
    const std::vector<double> factors = widenings_for_luck(by_piece);
    for (std::size_t i = 0; i < factors.size(); ++i) {
        Worth& worth = values.pieces[i].worth[method];
        const auto widen = [&](Finding& finding) { finding = widened_by(finding, factors[i]); };
        widen(worth.points);
        std::ranges::for_each(worth.points_by_stage, widen);
        std::ranges::for_each(worth.overall, widen);
        for (ByUnit<Finding>& stage : worth.by_stage) std::ranges::for_each(stage, widen);
    }
}

void ValueEstimator::warn_of_sources(Values& values) const {
    bool pools = false;
    bool any_match = false;
    bool any_adjudicated = false;
    for (const std::set<RunPtr>& runs : runs_) {
        for (const RunPtr& run : runs) {
            if (run->pace.nodes > 0) values.nodes.insert(run->pace.nodes);
            values.paces.insert(run->pace.text());
            pools |= run->kind_hash != (*runs.begin())->kind_hash;
            any_match |= run->player_names.size() > 1;
            any_adjudicated |= run->adjudicates;
        }
    }
    if (!expects_mixture_ && (pools || values.paces.size() > 1))
        values.warnings.emplace_back("these values pool games of different weights, budgets or settings");
    if (any_match)
        values.warnings.emplace_back(
            "in a match the stronger player wins both material and games, which distorts the values");
    if (any_adjudicated) {
        values.warnings.emplace_back(
            "adjudicated games echo the engine's own values; `selfplay --purpose values` plays games out");
    }
}

Values ValueEstimator::values(std::span<const Surplus> trades) const {
    const Rules& rules = variant_->rules();
    EngineGames all{ValueRegression(variant_), ImbalanceExperiment(variant_)};
    for (const auto& [weights, games] : engines_) {
        all.regression.add_games(games.regression);
        all.experiment.add_games(games.experiment);
    }
    const RegressionRulers regression = all.regression.rulers();
    const ExperimentFit experiment = all.experiment.fit();
    Values values;
    values.variant = variant_;
    values.games = {{all.regression.games(), all.experiment.games()}};
    values.positions = all.regression.positions();
    values.imbalances = all.experiment.imbalances();
    values.units = units_;
    values.lack_of_fit = experiment.lack_of_fit;
    values.scale = point_scale_of(rules);
    values.logits_a_point = experiment.logits_a_point;
    for (const PieceType type : valued_types(rules)) {
        values.pieces.push_back({type,
                                 {{worth_of(type, units_, regression.units, regression.points),
                                   worth_of(type, units_, experiment.ruler, experiment.points)}}});
        if (values.of(type).worth[Method::Imbalance].points.estimate)
            values.pieces.back().points_in_experiment = experiment.points_effect(type);
        if (finest(values, type, Method::Imbalance).estimate)
            values.pieces.back().in_experiment =
                experiment.effect(type, units_[values.finest_unit()].value());
    }
    for (const Method method : kMethods) add_luck_of_engines(values, method);
    // Points that are too rough to show still put the pieces in order.
    sort_by_value(values);
    for (PieceValue& piece : values.pieces) {
        for (Worth& worth : piece.worth) {
            worth.points = if_narrow_enough(worth.points);
            for (Finding& points : worth.points_by_stage) points = if_narrow_enough(points);
        }
    }
    for (const Surplus& trade : trades) values.trades.push_back(answer_trade(rules, all.experiment, trade));
    warn_of_sources(values);
    if (trades.empty()) {
        compare_methods(values);
        warn_of_gaps(values);
    }
    return values;
}

Values values_from_logs(std::span<const Path> logs, Monitor& monitor, std::span<const std::string> trades,
                        bool expects_mixture) {
    std::optional<ValueEstimator> estimator;
    VariantPtr variant;
    read_evidence(logs, monitor, [&](const LoggedGame& game) {
        if (!estimator) estimator.emplace(variant = game.run->variant);
        if (expects_mixture) estimator->expect_a_mixture();
        estimator->add_game(game);
    });
    std::vector<Surplus> surpluses;
    for (const std::string& trade : trades)
        surpluses.push_back(
            at_place("trade " + quote(trade), [&] { return parse_trade(variant->rules(), trade); }));
    return estimator.value().values(surpluses);
}

Valuation pooled_valuation(Values all, std::vector<Values> rungs, const Values& higher) {
    Values unwarned = higher;
    unwarned.warnings.clear();
    const Valuation steps({rungs.front(), unwarned});
    std::ranges::copy(steps.main().warnings, std::back_inserter(all.warnings));
    Valuation valuation({std::move(all)});
    valuation.points_changes = steps.points_changes;
    valuation.rungs = std::move(rungs);
    return valuation;
}

std::optional<Valuation> empty_valuation(const VariantPtr& variant) {
    const auto reason = why_values_mean_nothing(variant->rules());
    if (!reason) return std::nullopt;
    Values values{};
    values.variant = variant;
    values.lack_of_fit.fill(Finding::unknown("piece values mean nothing in this game"));
    values.reason = *reason;
    return Valuation({values});
}

Valuation::Valuation(std::vector<Values> of_budgets) : budgets(std::move(of_budgets)) {
    if (budgets.size() < 2) return;
    const Values& low = budgets.front();
    Values& high = budgets.back();
    for (const PieceValue& piece : high.pieces) {
        ValueChange& moved = changes.emplace_back(ValueChange{piece.type, {}});
        for (const Method method : kMethods)
            moved.change[method] = change_between(low, high, piece.type, method);
        const Finding change = change_in_points(low, high, piece.type);
        points_changes[piece.type] = {change,
                                      trend_of_points(change, high.points(piece.type), high.pieces.size())};
    }
    const std::string step = fmt::format("from {} to {}", low.pace_text(), high.pace_text());
    std::vector<std::string> moves;
    for (const PieceValue& piece : high.pieces) {
        const PointsChange& moved = points_changes[piece.type];
        if (moved.trend != Trend::Rising && moved.trend != Trend::Falling) continue;
        moves.push_back(fmt::format("the {} {} {} points", high.variant->rules().piece(piece.type).name,
                                    moved.trend == Trend::Rising ? "gains" : "loses",
                                    decimal_text(std::abs(moved.change.estimate.value().value), 1)));
    }
    if (!moves.empty())
        high.warnings.push_back(
            fmt::format("values move with strength: {}, {}", step, join(moves, ", and ")));
    for (std::size_t i = 0; i < high.trades.size(); ++i) {
        const Finding& change =
            high.trades[i].score_change.emplace(difference(high.trades[i].score, low.trades[i].score));
        if (is_clear_among(change, high.trades.size()))
            high.warnings.push_back(
                fmt::format("the score of {} moves with strength, {}", high.trades[i].trade, step));
    }
}

}  // namespace fairylab
