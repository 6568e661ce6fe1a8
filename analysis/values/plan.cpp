#include "analysis/values/plan.hpp"

#include "engine/variant/piece_options.hpp"
#include "support/json.hpp"

namespace fairylab {

ValuesEffort ValuesEffort::among_engines() const {
    constexpr std::uint64_t kEngines = 4;
    return {rounds - 1, games_a_round, round_nodes / kEngines, fresh_games, usual_plies, kEngines};
}

ValuesEffort ValuesEffort::with_one_engine() const {
    return {rounds + (engines > 1), games_a_round, round_nodes * engines, fresh_games, usual_plies};
}

Json to_json(const ValuesEffort& effort) {
    Json json{{"rounds", effort.rounds},
              {"games_a_round", effort.games_a_round},
              {"round_nodes", effort.round_nodes},
              {"fresh_games", effort.fresh_games},
              {"usual_plies", effort.usual_plies}};
    if (effort.engines > 1) json["engines"] = effort.engines;
    return json;
}

ValuesEffort values_effort_from_json(const Json& json) {
    constexpr std::uint64_t kMostEngines = 100;
    const auto count = [&](const char* name) {
        return integer_field<std::uint64_t>(json, name, 1, kMostGames);
    };
    return {count("rounds"),
            count("games_a_round"),
            count("round_nodes"),
            count("fresh_games"),
            count("usual_plies"),
            json.contains("engines") ? integer_field<std::uint64_t>(json, "engines", 1, kMostEngines) : 1};
}

Json question_json(const ValuesPlan& plan) {
    const Rules& rules = plan.variant->rules();
    Json json = Json::object();
    const auto add_word = [&](const char* name, const std::string& word) {
        json[name] = json.contains(name) ? text_field(json, name) + ' ' + word : word;
    };
    if (plan.games) json["games"] = *plan.games;
    if (const auto& precision = plan.precision)
        json["precision"] = {{"half_width", precision->half_width}, {"unit", name_of(precision->unit)}};
    for (const PieceType type : plan.focus) add_word("focus", {rules.piece(type).letter});
    if (plan.newcomer) add_word("newcomer", {rules.piece(*plan.newcomer).letter});
    for (const Surplus& trade : plan.trades) add_word("trades", trade_text(rules, trade));
    if (!plan.ladder.empty()) json["ladder"] = to_json(plan.ladder);
    if (plan.player) json["player"] = digest(compact_text(to_json(*plan.player)));
    return json;
}

void read_question(const Json& json, ValuesPlan& plan) {
    const Rules& rules = plan.variant->rules();
    if (json.contains("player")) refuse("player: only the program that chose it can play these games");
    if (json.contains("ladder")) plan.ladder = rungs_field(json, "ladder");
    if (json.contains("games")) plan.games = integer_field<std::uint64_t>(json, "games", 1, kMostGames);
    if (json.contains("precision")) {
        const Json& precision = object_field(json, "precision");
        const auto* unit = std::ranges::find(kUnits, text_field(precision, "unit"),
                                             [](Unit known) { return name_of(known); });
        if (unit == kUnits.end()) refuse("precision: the unit is unknown");
        plan.precision = {
            at_place("precision",
                     [&] { return parse_number(compact_text(field(precision, "half_width")), 0.0, 100.0); }),
            *unit};
    }
    for (const std::string& letter : words_field(json, "focus"))
        plan.focus.push_back(parse_piece(rules, letter));
    for (const std::string& letter : words_field(json, "newcomer"))
        plan.newcomer = parse_piece(rules, letter);
    for (const std::string& trade : words_field(json, "trades"))
        plan.trades.push_back(parse_trade(rules, trade));
}

void ValuesPlan::try_piece(std::string_view betza) {
    const Movement movement = parse_betza(betza);
    if (movement == Movement{}) refuse("{} gives the piece no move", quote(betza));
    Rules rules = variant->rules();
    const std::string key = free_custom_key(rules);
    define_piece(rules, key, fmt::format("{}:{}", free_letter(rules, "xyzwvutsrqponmlkjihgfedcba"), betza));
    newcomer = rules.type_with_key(key).value();
    rules.pieces[index(*newcomer)].name = fmt::format("New {}", betza);
    rules.name += fmt::format("-with-{}", betza);
    rules.lineage.insert(rules.lineage.begin(), variant->hash());
    variant = std::make_shared<const Variant>(std::move(rules));
    if (first_weights) first_weights = inherited_weights(variant, *first_weights);
}

}  // namespace fairylab
