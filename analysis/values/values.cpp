#include "analysis/values/values.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr std::size_t kFewestImbalances = 20;

/// Sorts by the first method that has a number for every piece.
void sort_by_value(Values& values) {
    const Unit unit = values.finest_unit();
    for (const Method method : {Method::Imbalance, Method::Regression}) {
        const auto estimate = [&](const PieceValue& piece) {
            return piece.worth[method].overall[unit].estimate;
        };
        if (!std::ranges::all_of(values.pieces,
                                 [&](const PieceValue& piece) { return estimate(piece).has_value(); }))
            continue;
        std::ranges::stable_sort(values.pieces, std::greater(), [&](const PieceValue& piece) {
            return estimate(piece).value_or(Estimate{}).value;
        });
        return;
    }
}

/// Writes a piece with two of its values, as in "General (1.41, 1.32)".
std::string gap_text(const Values& values, PieceType type, const Finding& first, const Finding& second) {
    return fmt::format("{} ({}, {})", values.variant->rules().piece(type).name,
                       decimal_text(first.estimate.value().value, 2),
                       decimal_text(second.estimate.value().value, 2));
}

const Finding& finest(const Values& values, PieceType type, Method method) {
    return values.of(type).worth[method].overall[values.finest_unit()];
}

/// The experiment plays the same trades at every budget, and what is odd about each mostly cancels.
Finding change_between(const Values& low, const Values& high, PieceType type, Method method) {
    const auto& before = low.of(type).in_experiment;
    std::optional<Effect> change = high.of(type).in_experiment;
    if (method != Method::Imbalance || !before || !change)
        return difference(finest(high, type, method), finest(low, type, method));
    change->add(*before, -1);
    return {change->estimate()};
}

const std::string& finest_unit_name(const Values& values) {
    return values.variant->rules().piece(values.units[values.finest_unit()].value()).name;
}

void warn_of_disagreement(Values& values) {
    std::vector<std::string> gaps;
    for (const PieceValue& piece : values.pieces) {
        const Finding& regression = finest(values, piece.type, Method::Regression);
        const Finding& imbalance = finest(values, piece.type, Method::Imbalance);
        if (is_clear_among(difference(regression, imbalance), values.pieces.size()))
            gaps.push_back(gap_text(values, piece.type, regression, imbalance));
    }
    if (gaps.empty()) return;
    values.warnings.push_back(
        fmt::format("against the {}, the regression and the imbalance experiment disagree on the {}; the "
                    "experiment is the one that shows cause",
                    finest_unit_name(values), join(gaps, ", ")));
}

void warn_of_gaps(Values& values) {
    for (const Method method : kMethods) {
        std::map<std::string, std::vector<std::string>> names_by_reason;
        for (const PieceValue& piece : values.pieces) {
            const auto is_known = [](const Finding& finding) { return finding.estimate.has_value(); };
            if (values.games[method] > 0 && std::ranges::none_of(piece.worth[method].overall, is_known))
                names_by_reason[finest(values, piece.type, method).reason].push_back(
                    values.variant->rules().piece(piece.type).name);
        }
        for (const auto& [reason, names] : names_by_reason) {
            values.warnings.push_back(fmt::format("there is no {} value for the {}, as {}", name_of(method),
                                                  join(names, ", "), reason));
        }
    }
    const auto is_fitted = [](const Finding& lack) { return lack.estimate.has_value(); };
    for (const Stage stage : kStages) {
        if (!is_fitted(values.lack_of_fit[stage]) && std::ranges::any_of(values.lack_of_fit, is_fitted))
            values.warnings.push_back(
                fmt::format("the experiment's overall values leave out the {}", name_of(stage)));
    }
    if (values.imbalances > 0 && values.imbalances < kFewestImbalances) {
        values.warnings.push_back(
            fmt::format("only {} different imbalances were played, so the experiment's intervals are rough",
                        values.imbalances));
    }
}

}  // namespace

const PieceValue& Values::of(PieceType type) const {
    return *std::ranges::find(pieces, type, &PieceValue::type);
}

Unit Values::finest_unit() const {
    return units[Unit::StrongestOrthodox] ? Unit::StrongestOrthodox : Unit::Pawn;
}

ValueEstimator::ValueEstimator(const VariantPtr& variant)
    : variant_(variant), units_(units_of(variant->rules())), regression_(variant), experiment_(variant) {}

void ValueEstimator::add_game(const LoggedGame& logged) {
    require_same_rules(*variant_, logged);
    if (logged.record.stage) {
        experiment_.add_game(logged);
        runs_[Method::Imbalance].insert(logged.run);
    } else {
        regression_.add_game(logged);
        runs_[Method::Regression].insert(logged.run);
    }
}

void ValueEstimator::forget(Method method) {
    runs_[method].clear();
    if (method == Method::Imbalance) {
        experiment_ = ImbalanceExperiment(variant_);
    } else {
        regression_ = ValueRegression(variant_);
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
    if (pools || values.paces.size() > 1)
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
    const Ruler regression = regression_.fit();
    const ExperimentFit experiment = experiment_.fit();
    Values values;
    values.variant = variant_;
    values.games = {{regression_.games(), experiment_.games()}};
    values.positions = regression_.positions();
    values.imbalances = experiment_.imbalances();
    values.units = units_;
    values.lack_of_fit = experiment.lack_of_fit;
    for (const PieceType type : valued_types(rules)) {
        values.pieces.push_back(
            {type, {{worth_of(type, units_, regression), worth_of(type, units_, experiment.ruler)}}});
        if (finest(values, type, Method::Imbalance).estimate)
            values.pieces.back().in_experiment =
                experiment.effect(type, units_[values.finest_unit()].value());
    }
    sort_by_value(values);
    for (const Surplus& trade : trades) values.trades.push_back(answer_trade(rules, experiment_, trade));
    warn_of_sources(values);
    if (trades.empty()) {
        warn_of_disagreement(values);
        warn_of_gaps(values);
    }
    return values;
}

Values values_from_logs(std::span<const Path> logs, Monitor& monitor, std::span<const std::string> trades) {
    std::optional<ValueEstimator> estimator;
    VariantPtr variant;
    read_evidence(logs, monitor, [&](const LoggedGame& game) {
        if (!estimator) estimator.emplace(variant = game.run->variant);
        estimator->add_game(game);
    });
    std::vector<Surplus> surpluses;
    for (const std::string& trade : trades)
        surpluses.push_back(
            at_place("trade " + quote(trade), [&] { return parse_trade(variant->rules(), trade); }));
    return estimator.value().values(surpluses);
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
    }
    const std::string step = fmt::format("from {} to {}", join(low.paces, ""), join(high.paces, ""));
    for (const Method method : kMethods) {
        std::vector<std::string> gaps;
        for (const auto& [type, change] : changes) {
            if (is_clear_among(change[method], kMethods.size() * changes.size()))
                gaps.push_back(gap_text(high, type, finest(low, type, method), finest(high, type, method)));
        }
        if (gaps.empty()) continue;
        high.warnings.push_back(fmt::format("values move with strength: {}, by {} and against the {}, the {}",
                                            step, name_of(method), finest_unit_name(high), join(gaps, ", ")));
    }
    for (std::size_t i = 0; i < high.trades.size(); ++i) {
        const Finding& change =
            high.trades[i].score_change.emplace(difference(high.trades[i].score, low.trades[i].score));
        if (is_clear_among(change, high.trades.size()))
            high.warnings.push_back(
                fmt::format("the score of {} moves with strength, {}", high.trades[i].trade, step));
    }
}

}  // namespace fairylab
