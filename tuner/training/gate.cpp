#include "tuner/training/gate.hpp"

#include "stats/elo.hpp"

namespace fairylab {

RunSettings gate_settings(Purpose purpose, const Weights& challenger, const Weights& holder,
                          std::uint64_t seed, std::uint64_t nodes) {
    RunSettings settings = jobs::self_play(purpose, holder, seed, nodes);
    settings.players = {{"new", BuiltinEngine{.weights = challenger, .pays_for_network = true}},
                        {"old", BuiltinEngine{.weights = holder, .pays_for_network = true}}};
    return settings;
}

bool passes_gate(const MatchScore& score) {
    constexpr double kConfidence = 0.9;
    if (score.games() < kFewestGateGames || score.wins() <= score.losses()) return false;
    return chance_of_superiority(score.pairs()).value_or(1) >= kConfidence;
}

bool began_in_first_release(const jobs::Store& store) {
    const std::vector<std::string> engines = store.engines();
    return !engines.empty() && engines.front().starts_with("fairylab 0.1.");
}

}  // namespace fairylab
