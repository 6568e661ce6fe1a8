#include "analysis/values/plan.hpp"

#include "engine/variant/piece_options.hpp"
#include "support/json.hpp"

namespace fairylab {

Json to_json(const ValuesEffort& effort) {
    return {{"rounds", effort.rounds},
            {"games_a_round", effort.games_a_round},
            {"round_nodes", effort.round_nodes},
            {"fresh_games", effort.fresh_games},
            {"usual_plies", effort.usual_plies}};
}

ValuesEffort values_effort_from_json(const Json& json) {
    const auto count = [&](const char* name) {
        return integer_field<std::uint64_t>(json, name, 1, kMostGames);
    };
    return {count("rounds"), count("games_a_round"), count("round_nodes"), count("fresh_games"),
            count("usual_plies")};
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
