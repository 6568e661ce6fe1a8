#include "analysis/balance/from_logs.hpp"

#include <algorithm>

#include "analysis/balance/faults.hpp"
#include "analysis/balance/verdict.hpp"
#include "selfplay/logs/log_reader.hpp"

namespace fairylab {
namespace {

struct GamesOfAKind {
    RunPtr run;
    BalanceSample sample{};
};

Balance balance_of(const GamesOfAKind& kind) {
    const LoggedRun& run = *kind.run;
    Balance balance = measure_balance(run.variant->rules(), run.pace, kind.sample);
    find_faults(run.variant, {&balance, 1});
    std::vector<std::string> flaws;
    if (run.random_openings) flaws.emplace_back("start with random moves");
    if (!run.from_true_array) flaws.emplace_back("start from a file of positions");
    if (run.adjudicates) flaws.emplace_back("are adjudicated");
    if (run.player_names.size() > 1) flaws.emplace_back("are between two players");
    if (!flaws.empty()) withhold_verdict(balance, flaws, run.random_openings || !run.from_true_array);
    return balance;
}

}  // namespace

Comparison balance_from_logs(std::span<const Path> logs, Monitor& monitor,
                             std::optional<std::uint64_t> games_a_run) {
    std::vector<GamesOfAKind> kinds;
    read_evidence(logs, monitor, [&](const LoggedGame& game) {
        if (games_a_run && game.record.index >= *games_a_run) return;
        auto kind = std::ranges::find_if(
            kinds, [&](const GamesOfAKind& one) { return one.run->kind_hash == game.run->kind_hash; });
        if (kind == kinds.end()) kind = kinds.insert(kind, {game.run});
        kind->sample.games.push_back({facts_of(game.run->variant, game.record), 0, game.group()});
    });
    if (kinds.empty()) refuse("every game was forfeited");
    std::vector<Contender> contenders;
    contenders.reserve(kinds.size());
    for (const GamesOfAKind& kind : kinds)
        contenders.push_back({{kind.run->variant->name(), contenders.size()}, {balance_of(kind)}});
    for (Contender& later : std::span(contenders).subspan(1)) {
        later.budgets.front().warnings.emplace_back(
            "one set of weights played these games, so a difference from others may be the luck of its "
            "tuning");
    }
    return Comparison(std::move(contenders));
}

}  // namespace fairylab
