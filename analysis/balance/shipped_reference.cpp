#include "analysis/balance/shipped_reference.hpp"

#include <cmath>

#include "engine/shipped.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

/// Reads one of the `variants` of an answer, as far as a comparison needs it.
Balance balance_in(const Json& entry) {
    const auto count = [&](const char* name) { return unsigned_number(field(entry, name)); };
    const auto measured = [&](const Json& object, const std::string& name) {
        const Estimate estimate = estimate_field(object, name).value();
        return Measured{{estimate}, {estimate.variance(), static_cast<double>(count("games")) - 1}};
    };
    Balance balance{text_field(entry, "rules"),
                    {.nodes = count("nodes")},
                    count("games"),
                    count("distinct_games"),
                    count("replicates")};
    for (const Measure measure : kMeasures) balance.measures[measure] = measured(entry, name_of(measure));
    balance.wins = {{measured(entry, "white_wins"), measured(entry, "black_wins")}};
    balance.early_wins = measured(entry, "early_wins").finding;
    balance.edge = measured(entry, "edge").finding;
    balance.depth = {measured(entry, "depth").finding, count("depth_nodes")};
    for (const auto& ending : field(entry, "endings").items())
        balance.endings.push_back({ending.key(), unsigned_number(ending.value()),
                                   measured(entry["ending_rates"], ending.key()).finding});
    return balance;
}

}  // namespace

Contender shipped_reference(std::span<const Balance> budgets) {
    const Json answer = parse_json(
        std::ranges::find(shipped_files(), "results/chess-balance.json", &ShippedFile::path)->text);
    const Json& entries = list_field(answer, "variants");
    Contender reference{
        {.name = text_field(entries.at(0), "variant"), .family = 1, .listed = false, .is_reference = true},
        {}};
    for (const Balance& balance : budgets) {
        const auto distance = [&](const Json& entry) {
            return std::abs(std::log(entry["nodes"].get<double>() / static_cast<double>(balance.pace.nodes)));
        };
        reference.budgets.push_back(balance_in(*std::ranges::min_element(entries, {}, distance)));
    }
    return reference;
}

}  // namespace fairylab
