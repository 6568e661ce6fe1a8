#include "analysis/report/value_table.hpp"

#include "analysis/report/prose.hpp"
#include "analysis/values/points.hpp"
#include "stats/trend.hpp"

namespace fairylab {
namespace {

Finding finding_field(const Json& object, const std::string& name) {
    return {estimate_field(object, name), object.value(name + "_reason", "")};
}

ShownFigure shown_figure(const Finding& finding, int decimals) {
    if (!finding.estimate) return {finding.reason == kTooFewGames ? finding.reason : "unknown"};
    const auto [value, low, high] = *finding.estimate;
    if (low == high) return {decimal_text(value, decimals)};
    return {decimal_text(value, decimals),
            fmt::format("({} to {})", decimal_text(low, decimals), decimal_text(high, decimals))};
}

bool is_by_experiment(const Json& values) {
    return unsigned_number(field(values, "imbalance_games")) > 0;
}

std::string evidence_sentence(const Json& values) {
    const Json& nodes = list_field(values, "nodes");
    std::vector<std::string> budgets;
    for (const Json& budget : nodes) budgets.push_back(grouped(unsigned_number(budget)));
    const std::string pace = nodes.empty()
                                 ? in_prose(list_field(values, "paces").get<std::vector<std::string>>())
                                 : in_prose(budgets) + " nodes (positions searched) a move";
    if (is_by_experiment(values) && values.contains("ladder")) {
        std::vector<std::string> rungs;
        for (const Json& rung : list_field(values, "ladder"))
            rungs.push_back(fmt::format("{} at {}{}", grouped(unsigned_number(field(rung, "games"))),
                                        grouped(unsigned_number(field(rung, "nodes"))),
                                        rungs.empty() ? " nodes (positions searched) a move" : ""));
        return fmt::format("The values are from games between uneven armies: {}.", in_prose(rungs));
    }
    const auto games = [&](const char* name) { return grouped(unsigned_number(field(values, name))); };
    if (is_by_experiment(values))
        return fmt::format("The values are from {} games between uneven armies, at {}.",
                           games("imbalance_games"), pace);
    return fmt::format("The values are read from {} ordinary games at {}, which does not show cause.",
                       games("regression_games"), pace);
}

struct ValueColumn {
    std::string heading;
    std::vector<Finding> findings{};
};

std::vector<ValueColumn> columns_in_points(const Json& pieces) {
    std::vector<ValueColumn> columns{{"Points"}, {"Opening"}, {"Ending"}};
    bool has_phases = false;
    for (const Json& piece : pieces) {
        const Json& opening = field(field(piece, "phases"), "opening");
        columns[0].findings.push_back(finding_field(piece, "points"));
        columns[1].findings.push_back(finding_field(opening, "points"));
        columns[2].findings.push_back(finding_field(field(piece["phases"], "ending"), "points"));
        has_phases |= opening["points"] != piece["points"] || columns[2].findings.back().estimate.has_value();
    }
    // Where captured pieces come back, a game never leaves its opening.
    if (!has_phases) columns.resize(1);
    return columns;
}

ValueColumn column_in_finest_unit(const Json& values) {
    const bool in_pawns = field(values, "strongest_orthodox").is_null();
    ValueColumn column;
    for (const Json& piece : list_field(values, "pieces")) {
        if (field(piece, "letter") == field(values, in_pawns ? "pawn" : "strongest_orthodox"))
            column.heading = text_field(piece, "name") + " = 1";
        column.findings.push_back(finding_field(in_pawns ? piece : field(piece, "in_strongest_orthodox"),
                                                is_by_experiment(values) ? "imbalance" : "regression"));
    }
    return column;
}

void add_trends(const Json& pieces, ValueTable& table) {
    if (!pieces.at(0).contains("trend")) return;
    table.columns.emplace_back("With more search");
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        const std::string& trend = text_field(pieces[i], "trend");
        // A lone anchor is the same at every budget only because it is the unit.
        const auto points = estimate_field(pieces[i], "points");
        table.rows[i].cells.push_back(
            {std::string(points && points->half_width() == 0 ? "" : trend_words(trend))});
    }
}

}  // namespace

ValueTable value_table(const Json& values) {
    if (values.contains("reason")) return {{}, {}, text_field(values, "reason")};
    const Json& pieces = list_field(values, "pieces");
    const bool has_points = values.contains("anchor");
    const std::vector<ValueColumn> columns =
        has_points ? columns_in_points(pieces) : std::vector{column_in_finest_unit(values)};
    const auto is_measured = [](const Finding& one) {
        return one.estimate && one.estimate->half_width() > 0;
    };
    const std::vector<Finding>& quoted = columns.front().findings;
    if (std::ranges::none_of(quoted, is_measured)) {
        const auto unknown = std::ranges::find_if(quoted, [](const Finding& one) { return !one.estimate; });
        const bool has_reason = unknown != quoted.end() && unknown->reason != kTooFewGames;
        return {{},
                {},
                has_reason ? fmt::format("No piece has a value, as {}.", unknown->reason)
                           : "These games are too few to value any piece."};
    }

    ValueTable table;
    for (const Json& piece : pieces)
        table.rows.push_back({to_upper(text_field(piece, "letter").at(0)), text_field(piece, "name"), {}});
    table.caption =
        (has_points ? text_field(values["anchor"], "text") + ' ' : "") + evidence_sentence(values);
    for (const auto& [heading, findings] : columns) {
        table.columns.push_back(heading);
        for (std::size_t i = 0; i < findings.size(); ++i) {
            const Finding& finding = findings[i];
            table.rows[i].cells.push_back(shown_figure(finding, has_points ? 1 : 2));
            const std::string why = fmt::format(" A value is unknown as {}.", finding.reason);
            if (!finding.estimate && finding.reason != kTooFewGames &&
                table.caption.find(why) == std::string::npos)
                table.caption += why;
        }
    }
    add_trends(pieces, table);
    return table;
}

}  // namespace fairylab
