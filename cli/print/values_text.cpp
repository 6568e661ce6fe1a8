#include "analysis/report/value_table.hpp"
#include "analysis/values/exports.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

std::string capitalised(std::string_view word) {
    return to_upper(word.front()) + std::string(word.substr(1));
}

std::string_view title_of(Method method) {
    return method == Method::Imbalance ? "experiment" : "regression";
}

/// The tables of one budget, and the reasons for whatever they leave unknown.
class ValuesPage {
public:
    explicit ValuesPage(const Values& values) : values_(values), rules_(values.variant->rules()) {
        std::ranges::copy_if(kMethods, std::back_inserter(methods_),
                             [&](Method method) { return values.games[method] > 0; });
    }

    std::string text() {
        std::vector<std::string> blocks;
        for (const TradeAnswer& trade : values_.trades) blocks.push_back(trade_block(trade));
        if (values_.trades.empty()) blocks = piece_blocks();
        // Where nothing is known, the reasons say more than the empty tables.
        if (values_.trades.empty() &&
            std::ranges::none_of(shown_, [](const Finding& one) { return one.estimate.has_value(); }))
            blocks.resize(1);
        blocks.push_back(reasons_text(shown_) +
                         (values_.trades.empty() ? "" : warnings_text(values_.warnings)));
        return blocks_text(blocks);
    }

    std::string changes_table(const Valuation& valuation) {
        return table("", {"Points"},
                     [&](const PieceValue& piece, std::size_t /*column*/) {
                         return valuation.points_changes[piece.type].change;
                     },
                     {.decimals = 1, .with_sign = true});
    }

    std::string ladder_table(std::span<const Values> rungs) {
        Row paces;
        for (const Values& rung : rungs) paces.push_back(join(rung.paces, ""));
        const auto points = [&](const PieceValue& piece, std::size_t column) {
            return rungs[column].points(piece.type);
        };
        return table("Points", paces, points, {.decimals = 1});
    }

private:
    std::string cell(const Finding& finding, NumberStyle style = {}) {
        shown_.push_back(finding);
        const bool is_exact = finding.estimate && finding.estimate->half_width() == 0 && !style.percent;
        return is_exact ? fmt::format("{:>5}", decimal_text(finding.estimate->value, style.decimals))
                        : finding_text(finding, style);
    }

    [[nodiscard]] Row method_names() const {
        Row names;
        for (const Method method : methods_) names.push_back(capitalised(title_of(method)));
        return names;
    }

    [[nodiscard]] std::string unit_title(Unit unit) const {
        return rules_.piece(values_.units[unit].value()).name + " = 1";
    }

    template <class Pick>
    std::string table(const std::string& title, const Row& columns, Pick pick, NumberStyle style = {}) {
        std::vector<Row> rows{{title}};
        for (const std::string& column : columns) rows.front().push_back(' ' + column);
        for (const PieceValue& piece : values_.pieces) {
            const PieceRule& rule = rules_.piece(piece.type);
            Row& row = rows.emplace_back(Row{fmt::format("{}  {}", to_upper(rule.letter), rule.name)});
            for (std::size_t column = 0; column < columns.size(); ++column)
                row.push_back(cell(pick(piece, column), style));
        }
        return table_text(rows);
    }

    [[nodiscard]] std::string heading() const {
        std::vector<std::string> sources;
        if (const auto games = values_.games[Method::Regression])
            sources.push_back(fmt::format("The regression has {} games.", games));
        if (const auto games = values_.games[Method::Imbalance])
            sources.push_back(
                fmt::format("The experiment has {} games of {} imbalances.", games, values_.imbalances));
        return fmt::format("The cross-check at {}\n{}\n", values_.pace_text(), join(sources, " "));
    }

    std::vector<std::string> piece_blocks() {
        std::vector<std::string> blocks{heading()};
        const auto points = [&](const PieceValue& piece, std::size_t column) {
            return piece.worth[methods_[column]].points;
        };
        blocks.push_back(table("Points", method_names(), points, {.decimals = 1}));
        for (const std::string& sentence : values_.cross_check) blocks.push_back(wrapped(sentence));
        std::set<PieceType> rulers;
        for (const Unit unit : kUnits) {
            const auto ruler = values_.units[unit];
            if (!ruler || !rulers.insert(*ruler).second) continue;
            blocks.push_back(
                table(unit_title(unit), method_names(), [&](const PieceValue& piece, std::size_t column) {
                    return piece.worth[methods_[column]].overall[unit];
                }));
        }
        const Unit unit = values_.units[Unit::Knight] ? Unit::Knight : values_.finest_unit();
        Row stages;
        for (const Stage stage : kStages) stages.push_back(capitalised(name_of(stage)));
        for (const Method method : methods_) {
            blocks.push_back(table(fmt::format("{}, by {}", unit_title(unit), title_of(method)), stages,
                                   [&](const PieceValue& piece, std::size_t column) {
                                       return piece.worth[method].by_stage[kStages[column]][unit];
                                   }));
        }
        if (values_.games[Method::Imbalance] > 0) {
            std::vector<Row> rows;
            rows.reserve(kStages.size());
            for (const Stage stage : kStages)
                rows.push_back({stages[index(stage)], cell(values_.lack_of_fit[stage], {1, true})});
            blocks.push_back(
                "  Values do not quite add. A trade's score typically strays from their sum by:\n" +
                table_text(rows));
        }
        return blocks;
    }

    std::string trade_block(const TradeAnswer& trade) {
        const std::string side = trade.trade.substr(0, trade.trade.find(':'));
        std::vector<Row> rows{{"Score with " + side, cell(trade.score, {1, true})}};
        for (const Stage stage : kStages)
            rows.push_back(
                {fmt::format("  from the {}", name_of(stage)), cell(trade.score_by_stage[stage], {1, true})});
        if (trade.score_change)
            rows.push_back({"Change from the lowest budget", cell(*trade.score_change, {1, true, true})});
        rows.push_back({fmt::format("Gain, {} = 1", rules_.piece(values_.units[Unit::Pawn].value()).name),
                        cell(trade.gain_in_pawns, {.with_sign = true})});
        return fmt::format("The trade {} in {}: {} games at {}, with 95% intervals\n\n{}\n  {}.\n",
                           trade.trade, rules_.name, trade.games, values_.pace_text(), table_text(rows),
                           trade.verdict);
    }

    const Values& values_;
    const Rules& rules_;
    std::vector<Method> methods_;  ///< the methods that have games
    std::vector<Finding> shown_;
};

}  // namespace

std::string quoted_values_text(const Json& values) {
    const ValueTable table = value_table(values);
    std::string notes;
    for (const Json& warning : list_field(values, "warnings"))
        notes += wrapped(fmt::format("Warning: {}.", warning.get<std::string>()));
    if (table.rows.empty()) return table.caption + '\n' + notes;
    std::vector<Row> rows{{""}};
    std::ranges::copy(table.columns, std::back_inserter(rows.front()));
    for (const auto& [letter, name, cells] : table.rows) {
        Row& row = rows.emplace_back(Row{fmt::format("{}  {}", letter, name)});
        for (const auto& [value, range] : cells) row.push_back(fmt::format("{:>4} {}", value, range));
    }
    return fmt::format("Piece values in {}, with 95% intervals\n{}{}{}", text_field(values, "variant"),
                       table_text(rows), wrapped(table.caption), notes);
}

std::string values_text(const Valuation& valuation, bool with_details) {
    std::vector<std::string> pages;
    if (valuation.main().trades.empty()) {
        pages.push_back(quoted_values_text(to_json(valuation)));
        if (!with_details || valuation.main().pieces.empty()) return pages.front();
    }
    for (const Values& values : valuation.budgets) pages.push_back(ValuesPage(values).text());
    if (!valuation.rungs.empty()) pages.push_back(ValuesPage(valuation.main()).ladder_table(valuation.rungs));
    if (!valuation.changes.empty() && valuation.main().trades.empty()) {
        pages.push_back(fmt::format(
            "The change from {} to {}\n\n{}", join(valuation.budgets.front().paces, ""),
            join(valuation.main().paces, ""), ValuesPage(valuation.main()).changes_table(valuation)));
    }
    return join(pages, "\n");
}

}  // namespace fairylab::cli
