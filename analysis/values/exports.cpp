#include "analysis/values/exports.hpp"

#include "support/csv.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

std::string letter_of(const Values& values, PieceType type) {
    return {values.variant->rules().piece(type).letter};
}

template <class Pick>
void put_worths(Json& json, const PieceValue& piece, Pick pick) {
    for (const Unit unit : kUnits) {
        Json& place =
            unit == Unit::Pawn ? json : json[unit == Unit::Knight ? "in_knights" : "in_strongest_orthodox"];
        for (const Method method : kMethods)
            put(place, std::string(name_of(method)), pick(piece.worth[method])[unit]);
    }
}

void put_points(Json& json, const Values& values, const PieceValue& piece, std::optional<Stage> stage) {
    const auto points = [&](Method method) {
        return stage ? piece.worth[method].points_by_stage[*stage] : piece.worth[method].points;
    };
    put(json, "points", points(values.quoted()));
    for (const Method method : kMethods) put(json["in_points"], std::string(name_of(method)), points(method));
}

Json by_stage_json(const ByStage<Finding>& findings) {
    Json json;
    for (const Stage stage : kStages) put(json, std::string(name_of(stage)), findings[stage]);
    return json;
}

Json piece_json(const Values& values, PieceType type) {
    return {{"letter", letter_of(values, type)}, {"name", values.variant->rules().piece(type).name}};
}

Json values_json(const Values& values) {
    Json json{{"format", 1},
              {"variant", values.variant->name()},
              {"rules", values.variant->hash()},
              {"nodes", values.nodes},
              {"paces", values.paces},
              {"games", values.games[Method::Regression] + values.games[Method::Imbalance]},
              {"regression_games", values.games[Method::Regression]},
              {"imbalance_games", values.games[Method::Imbalance]},
              {"positions", values.positions},
              {"imbalances", values.imbalances}};
    for (const Unit unit : kUnits) {
        const auto type = values.units[unit];
        json[std::string(name_of(unit))] = type ? Json(letter_of(values, *type)) : Json();
    }
    if (!values.reason.empty()) json.update({{"reason", values.reason}, {"pieces", Json::array()}});
    if (!values.scale.anchors.empty()) {
        for (const PieceType type : values.scale.anchors)
            json["anchor"]["pieces"].push_back(letter_of(values, type));
        json["anchor"].update({{"points", values.scale.points},
                               {"text", scale_sentence(values.variant->rules(), values.scale)}});
        json["points_method"] = name_of(values.quoted());
        json["engines"] = values.engines;
    }
    for (const PieceValue& piece : values.pieces) {
        Json entry = piece_json(values, piece.type);
        put_points(entry, values, piece, std::nullopt);
        put_worths(entry, piece, [](const Worth& worth) { return worth.overall; });
        for (const Stage stage : kStages) {
            Json& phase = entry["phases"][std::string(name_of(stage))];
            put_points(phase, values, piece, stage);
            put_worths(phase, piece, [&](const Worth& worth) { return worth.by_stage[stage]; });
        }
        json["pieces"].push_back(std::move(entry));
    }
    json["lack_of_fit"] = by_stage_json(values.lack_of_fit);
    json["trades"] = Json::array();
    for (const TradeAnswer& trade : values.trades) {
        Json entry{{"trade", trade.trade}, {"games", trade.games}, {"verdict", trade.verdict}};
        put(entry, "score", trade.score);
        put(entry, "gain_in_pawns", trade.gain_in_pawns);
        if (trade.score_change) put(entry, "score_change", *trade.score_change);
        entry["phases"] = by_stage_json(trade.score_by_stage);
        json["trades"].push_back(std::move(entry));
    }
    json["warnings"] = values.warnings;
    json["cross_check"] = values.cross_check;
    return json;
}

std::string budget_csv(const Values& values) {
    const Rules& rules = values.variant->rules();
    std::string text;
    std::string subject;
    const auto add = [&](Method method, std::string_view phase, std::string_view unit,
                         const Finding& finding) {
        const auto& estimate = finding.estimate;
        text += fmt::format("{},{},{},{},{},{},{},{}\n", csv_text(rules.name), csv_text(values.pace_text()),
                            subject, name_of(method), phase, unit,
                            estimate
                                ? fmt::format("{},{},{}", decimal_text(estimate->value, 4),
                                              decimal_text(estimate->low, 4), decimal_text(estimate->high, 4))
                                : ",,",
                            csv_text(finding.reason));
    };
    for (const TradeAnswer& trade : values.trades) {
        subject = csv_text(trade.trade) + ',' + csv_text(trade.verdict);
        add(Method::Imbalance, "all", "score", trade.score);
        add(Method::Imbalance, "all", name_of(Unit::Pawn), trade.gain_in_pawns);
        for (const Stage stage : kStages)
            add(Method::Imbalance, name_of(stage), "score", trade.score_by_stage[stage]);
    }
    const auto subject_of = [&](const PieceValue& piece) {
        return letter_of(values, piece.type) + ',' + csv_text(rules.piece(piece.type).name);
    };
    for (const PieceValue& piece : values.pieces) {
        subject = subject_of(piece);
        const Worth& worth = piece.worth[values.quoted()];
        add(values.quoted(), "all", "points", worth.points);
        for (const Stage stage : kStages)
            add(values.quoted(), name_of(stage), "points", worth.points_by_stage[stage]);
    }
    for (const PieceValue& piece : values.pieces) {
        subject = subject_of(piece);
        for (const Method method : kMethods) {
            for (const Unit unit : kUnits) {
                add(method, "all", name_of(unit), piece.worth[method].overall[unit]);
                for (const Stage stage : kStages)
                    add(method, name_of(stage), name_of(unit), piece.worth[method].by_stage[stage][unit]);
            }
        }
    }
    return text;
}

/// A piece whose value in Fairy-Stockfish fixes the scale.
struct Anchor {
    std::string_view betza;
    std::string_view key;
    int opening;
    int ending;
};

constexpr std::array<Anchor, 5> kAnchors{{{"R", "rook", 1276, 1380},
                                          {"Q", "queen", 2538, 2682},
                                          {"N", "knight", 781, 854},
                                          {"B", "bishop", 825, 915},
                                          {"mfWcfF", "pawn", 126, 208}}};

/// Uses one method's values for the whole line, since a mixture would have no single scale.
std::string ini_line(const Values& values, std::string_view option, Stage stage, PieceType anchor,
                     int scale) {
    const Rules& rules = values.variant->rules();
    for (const Method method : {Method::Imbalance, Method::Regression}) {
        const auto finding = [&](PieceType type) {
            return values.of(type).worth[method].by_stage[stage][values.finest_unit()];
        };
        const auto unit = finding(anchor).estimate;
        if (!unit || unit->low <= 0) continue;
        std::string notes =
            fmt::format("# By {}, with the {} at {}.\n", name_of(method), rules.piece(anchor).name, scale);
        std::string line = fmt::format("{} =", option);
        for (const PieceValue& piece : values.pieces) {
            const std::string& name = rules.piece(piece.type).name;
            const auto [estimate, reason] = finding(piece.type);
            if (!estimate) {
                notes += fmt::format("# The {} is left out: {}.\n", name, reason);
                continue;
            }
            const long value = std::lround(scale * estimate->value / unit->value);
            if (value < 1) notes += fmt::format("# The {} came to {}, and is raised to 1.\n", name, value);
            line += fmt::format(" {}:{}", letter_of(values, piece.type), std::max(value, 1L));
        }
        return notes + line + '\n';
    }
    return fmt::format("# There is no {}: these games do not measure the {} in the {}.\n", option,
                       rules.piece(anchor).name, name_of(stage));
}

std::string export_ending(const Path& path) {
    return to_lower(path.extension().string());
}

}  // namespace

Json to_json(const Valuation& valuation) {
    Json json = values_json(valuation.main());
    for (const Values& rung : valuation.rungs) {
        Json& entry = json["ladder"].emplace_back(
            Json{{"nodes", rung.nodes.empty() ? Json() : Json(*rung.nodes.begin())},
                 {"games", rung.games[rung.quoted()]}});
        for (const PieceValue& piece : valuation.main().pieces)
            put(entry["pieces"].emplace_back(piece_json(rung, piece.type)), "points",
                rung.points(piece.type));
    }
    const bool has_trends = valuation.budgets.size() > 1 || !valuation.rungs.empty();
    for (std::size_t i = 0; has_trends && i < valuation.main().pieces.size(); ++i) {
        const auto& [change, trend] = valuation.points_changes[valuation.main().pieces[i].type];
        put(json["pieces"][i], "points_change", change);
        json["pieces"][i]["trend"] = name_of(trend);
    }
    if (valuation.budgets.size() == 1) return json;
    for (const Values& values : valuation.budgets) json["budgets"].push_back(values_json(values));
    json["budgets"].back()["pieces"] = json["pieces"];
    json["changes_unit"] = name_of(valuation.main().finest_unit());
    for (const ValueChange& moved : valuation.changes) {
        Json entry = piece_json(valuation.main(), moved.type);
        for (const Method method : kMethods) put(entry, std::string(name_of(method)), moved.change[method]);
        json["changes"].push_back(std::move(entry));
    }
    return json;
}

std::string values_csv(const Valuation& valuation) {
    std::string text = "variant,pace,letter,name,method,phase,unit,value,low,high,reason\n";
    for (const Values& values : valuation.budgets) text += budget_csv(values);
    return text;
}

std::string values_ini(const Values& values) {
    std::string head =
        fmt::format("# Piece values in {} at {}, for its section of Fairy-Stockfish's variants.ini.\n",
                    values.variant->name(), values.pace_text());
    for (const PieceValue& piece : values.pieces) {
        if (const auto& points = values.points(piece.type).estimate)
            head += fmt::format(
                "# The {} is worth {} points ({} to {}).\n", values.variant->rules().piece(piece.type).name,
                decimal_text(points->value, 1), decimal_text(points->low, 1), decimal_text(points->high, 1));
    }
    for (const Anchor& anchor : kAnchors) {
        if (const auto type = type_moving_as(values.variant->rules(), anchor.betza, anchor.key)) {
            return head + ini_line(values, "pieceValueMg", Stage::Opening, *type, anchor.opening) +
                   ini_line(values, "pieceValueEg", Stage::Ending, *type, anchor.ending);
        }
    }
    return head +
           "# There are none: no piece of the array moves as one of chess, which would fix the scale.\n";
}

void check_values_export(const Path& path) {
    const std::string ending = export_ending(path);
    if (ending != ".json" && ending != ".csv" && ending != ".ini")
        refuse("{}: the name must end in .json, .csv or .ini", path.string());
}

void export_values(const Valuation& valuation, const Path& path, Monitor& monitor) {
    check_values_export(path);
    const std::string ending = export_ending(path);
    monitor.kept_backup(write_text_file(path, ending == ".json"  ? pretty_text(to_json(valuation))
                                              : ending == ".csv" ? values_csv(valuation)
                                                                 : values_ini(valuation.main())));
}

}  // namespace fairylab
