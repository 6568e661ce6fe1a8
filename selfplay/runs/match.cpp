#include "selfplay/runs/match.hpp"

#include <cmath>
#include <unordered_set>

#include "selfplay/formats/pgn.hpp"
#include "support/json.hpp"

namespace fairylab {

MatchScore MatchScore::from_json(const Json& json) {
    MatchScore score;
    field(json, "pairs").get_to(score.pairs_);
    field(json, "forfeits").get_to(score.forfeits_);
    for (const auto& [half_points, name] : {std::pair(0, "losses"), {1, "draws"}, {2, "wins"}})
        score.results_[half_points] = unsigned_number(field(json, name));
    return score;
}

void MatchScore::add(const GameRecord& game) {
    const int half_points = game.half_points_of_first_player();
    ++results_[half_points];
    if (game.forfeited()) ++forfeits_[half_points / 2];
    if (game.index % 2 == 0) {
        first_of_pair_ = half_points;
    } else if (game.pair == game.index / 2) {
        ++pairs_[first_of_pair_ + half_points];
    }
}

Finding MatchScore::elo() const {
    return estimate_elo(pairs_);
}

MatchScore play_match(const RunSettings& settings, RunOrder order, Monitor& monitor,
                      const MatchOptions& options) {
    MatchScore score;
    if (options.sprt)
        order.enough = [&] { return options.sprt->decision(score.pairs()) != Sprt::Decision::Undecided; };
    // Once fixed openings run out, more games would tell the test nothing.
    if (const auto openings = settings.openings.count(); options.sprt && openings)
        order.games = std::min(order.games, 2 * *openings);
    std::unordered_set<std::uint64_t> distinct;
    std::optional<AtomicFile> pgn;
    if (options.pgn) pgn.emplace(*options.pgn);
    const RunPtr run = pgn ? std::make_shared<const LoggedRun>(run_record(settings)) : nullptr;
    const std::string definition = pgn ? definition_for_pgn(*settings.variant) : "";
    play_run(settings, order, monitor, [&](const GameRecord& game) {
        score.add(game);
        distinct.insert(game.moves_hash());
        if (pgn) pgn->write(to_pgn({run, game}, definition));
    });
    if (2 * distinct.size() < score.games()) {
        monitor.warn(fmt::format("only {} of the games differ, so the Elo describes a few lines of play",
                                 distinct.size()));
    }
    if (pgn) monitor.kept_backup(pgn->commit());
    return score;
}

Json to_json(const MatchScore& score) {
    Json json{{"games", score.games()},   {"wins", score.wins()},   {"draws", score.draws()},
              {"losses", score.losses()}, {"pairs", score.pairs()}, {"forfeits", score.forfeits()}};
    put(json, "elo", score.elo());
    put(json, "normalised_elo", estimate_normalised_elo(score.pairs()));
    const auto superiority = chance_of_superiority(score.pairs());
    json["likelihood_of_superiority"] = superiority ? Json(*superiority) : Json();
    return json;
}

std::string verdict(const Finding& elo, std::string_view first, std::string_view second) {
    if (!elo.estimate) return "No Elo can be given: " + elo.reason;
    const auto [value, low, high] = *elo.estimate;
    if (std::isinf(high))
        return fmt::format("{} won every game; with 95% confidence it is at least {:+.0f} Elo against {}",
                           first, low, second);
    if (std::isinf(low))
        return fmt::format("{} lost every game; with 95% confidence it is at most {:+.0f} Elo against {}",
                           first, high, second);
    return fmt::format("{} is {:.0f} Elo {} than {} (95% interval: {:+.0f} to {:+.0f}{})", first,
                       std::abs(value), value < 0 ? "weaker" : "stronger", second, low, high,
                       low <= 0 && high >= 0 ? ", so they may be equal" : "");
}

}  // namespace fairylab
