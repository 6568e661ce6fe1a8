#include "analysis/values/trade.hpp"

#include "stats/grouped_mean.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// A trade whose interval lies within this of an even score is called fair.
constexpr double kFairMargin = 0.05;

Cell pooled(const ImbalanceExperiment& experiment, const Surplus& trade) {
    Cell all;
    for (const Stage stage : kStages) {
        const Cell cell = experiment.cell(trade, stage);
        all.count += cell.count;
        all.total += cell.total;
        all.squares += cell.squares;
    }
    return all;
}

double variance_of_mean(const Cell& cell) {
    return (cell.squares - cell.total * cell.mean()) / (cell.count - 1) / cell.count;
}

Finding score_of(const Cell& cell) {
    if (cell.count < 2)
        return Finding::unknown("an interval needs at least two pairs of games with this trade");
    return {share_interval(cell.mean(), variance_of_mean(cell), cell.count)};
}

Finding gain_in_pawns(const Rules& rules, const ImbalanceExperiment& experiment, const Surplus& trade) {
    constexpr double kFewestPairs = 20;
    constexpr double kMostLopsided = 0.35;
    const Surplus odds = pawn_odds(rules);
    const std::array cells{pooled(experiment, trade), pooled(experiment, odds)};
    if (trade == odds || trade == reversed(odds)) return Finding::unknown("this trade is the unit itself");
    std::array<double, 2> logits{};
    std::array<double, 2> variances{};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cells[i].count < kFewestPairs)
            return Finding::unknown(
                fmt::format("it takes {} pairs of this trade, and of pawn odds", kFewestPairs));
        const double score = cells[i].mean();
        if (std::abs(score - 0.5) > kMostLopsided)
            return Finding::unknown("the score is too lopsided to scale");
        logits[i] = std::log(score / (1 - score));
        variances[i] = variance_of_mean(cells[i]) / std::pow(score * (1 - score), 2);
    }
    const auto ratio = fieller_ratio(logits[0], logits[1], {variances[0], 0, variances[1]},
                                     student_975(std::min(cells[0].count, cells[1].count) - 1));
    return ratio_finding(rules, PieceType::None, units_of(rules)[Unit::Pawn].value(), ratio);
}

std::string surplus_text(const Rules& rules, const Surplus& surplus) {
    std::vector<std::string> names;
    for (const PieceType type : valued_types(rules)) {
        const int count = surplus[index(type)];
        if (count > 0)
            names.push_back((count > 1 ? fmt::format("{} x ", count) : "") + rules.piece(type).name);
    }
    return names.empty() ? "nothing" : join(names, " + ");
}

std::string verdict_on(const Rules& rules, const Surplus& trade, const Finding& score) {
    const std::string first = surplus_text(rules, trade);
    const std::string second = surplus_text(rules, reversed(trade));
    if (score.estimate) {
        const auto [value, low, high] = *score.estimate;
        if (low > 0.5) return fmt::format("{} is worth more than {}", first, second);
        if (high < 0.5) return fmt::format("{} is worth less than {}", first, second);
        if (low >= 0.5 - kFairMargin && high <= 0.5 + kFairMargin)
            return fmt::format("{} for {} is a fair trade, to within {:g} points of score in 100", first,
                               second, 100 * kFairMargin);
    }
    return fmt::format("There are too few games to say whether {} is worth more than {}", first, second);
}

}  // namespace

Surplus pawn_odds(const Rules& rules) {
    Surplus odds(rules.pieces.size());
    odds[index(units_of(rules)[Unit::Pawn].value())] = 1;
    return odds;
}

TradeAnswer answer_trade(const Rules& rules, const ImbalanceExperiment& experiment, const Surplus& trade) {
    const Cell all = pooled(experiment, trade);
    const Finding score = score_of(all);
    TradeAnswer answer{trade_text(rules, trade),
                       2 * static_cast<std::uint64_t>(all.count),
                       score,
                       {},
                       gain_in_pawns(rules, experiment, trade),
                       verdict_on(rules, trade, score)};
    for (const Stage stage : kStages) answer.score_by_stage[stage] = score_of(experiment.cell(trade, stage));
    return answer;
}

}  // namespace fairylab
