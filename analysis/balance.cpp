#include "analysis/balance.hpp"

#include <algorithm>
#include <unordered_set>

#include "stats/grouped_mean.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

class BalanceTally {
public:
    explicit BalanceTally(RunPtr run) : run_(std::move(run)) {}

    [[nodiscard]] const LoggedRun& run() const { return *run_; }

    void add(const LoggedGame& game) {
        const GameRecord& record = game.record;
        ++games_;
        distinct_.insert(game.identity());
        white_score_.add(game.group(), white_score(record.result));
        draws_.add(game.group(), record.result == Result::Draw ? 1 : 0);
        plies_.add(game.group(), static_cast<double>(record.plies.size()));
        ++endings_[record.termination];
    }

    [[nodiscard]] Balance balance() const {
        constexpr std::uint64_t kFewestDistinct = 20;
        const bool varied = distinct_.size() >= std::min(kFewestDistinct, games_);
        const auto if_varied = [&](const Finding& finding) {
            return varied ? finding
                          : Finding::unknown(fmt::format("only {} of the games differ", distinct_.size()));
        };
        return {run_->variant->name(),
                run_->variant->hash(),
                run_->pace.nodes,
                run_->pace.text(),
                games_,
                distinct_.size(),
                if_varied(white_score_.share()),
                if_varied(draws_.share()),
                if_varied(plies_.mean()),
                endings_,
                assumptions(),
                warnings()};
    }

private:
    [[nodiscard]] std::uint64_t ended_by(std::string_view termination) const {
        const auto found = endings_.find(std::string(termination));
        return found == endings_.end() ? 0 : found->second;
    }

    [[nodiscard]] std::vector<Assumption> assumptions() const {
        std::vector<Assumption> all;
        for (const std::string& option : run_->variant->rules().assumed) {
            const auto* ending = std::ranges::find(kEndings, option, option_of);
            all.push_back({option, ending == kEndings.end() ? std::nullopt
                                                            : std::optional(ended_by(name_of(*ending)))});
        }
        return all;
    }

    [[nodiscard]] std::vector<std::string> warnings() const {
        std::vector<std::string> faults;
        if (run_->random_openings) faults.emplace_back("start with random moves");
        if (!run_->from_true_array) faults.emplace_back("start from a file of positions");
        if (run_->adjudicates) faults.emplace_back("are adjudicated");
        if (run_->player_names.size() > 1) faults.emplace_back("are between two players");
        std::vector<std::string> all;
        if (!faults.empty()) {
            all.push_back(
                fmt::format("these games {}, so they do not show whether the game is fair; `selfplay "
                            "--purpose balance` plays games that do",
                            join(faults, " and ")));
        }
        if (2 * distinct_.size() < games_)
            all.emplace_back("most games repeat another, so these figures describe a few lines of play");
        if (const std::uint64_t cut = ended_by("adjudicated-length"); cut > 0) {
            all.push_back(fmt::format("{} games were called draws after {} plies", cut, kMostPlies));
        }
        return all;
    }

    RunPtr run_;
    std::uint64_t games_ = 0;
    std::unordered_set<std::uint64_t> distinct_;
    GroupedMean white_score_;
    GroupedMean draws_;
    GroupedMean plies_;
    std::map<std::string, std::uint64_t> endings_;
};

template <class Measures>
void put_measures(Json& json, const Measures& measures) {
    put(json, "white_score", measures.white_score);
    put(json, "draw_rate", measures.draw_rate);
    put(json, "plies", measures.plies);
}

Json to_json(const Balance& balance) {
    Json json{{"variant", balance.variant},
              {"rules", balance.rules},
              {"nodes", balance.nodes > 0 ? Json(balance.nodes) : Json()},
              {"pace", balance.pace},
              {"games", balance.games},
              {"distinct_games", balance.distinct_games}};
    put_measures(json, balance);
    json["endings"] = balance.endings;
    json["assumed_rules"] = Json::array();
    for (const auto& [option, games] : balance.assumptions) {
        json["assumed_rules"].push_back(
            {{"option", option}, {"games_decided", games ? Json(*games) : Json()}});
    }
    json["warnings"] = balance.warnings;
    return json;
}

}  // namespace

std::vector<Balance> balance_from_logs(std::span<const Path> logs, Monitor& monitor) {
    std::vector<BalanceTally> tallies;
    read_evidence(logs, monitor, [&](const LoggedGame& game) {
        const auto found = std::ranges::find_if(
            tallies, [&](const BalanceTally& tally) { return tally.run().kind_hash == game.run->kind_hash; });
        (found != tallies.end() ? *found : tallies.emplace_back(game.run)).add(game);
    });
    std::vector<Balance> entries(tallies.size());
    std::ranges::transform(tallies, entries.begin(), &BalanceTally::balance);
    return entries;
}

std::vector<BalanceDifference> differences(std::span<const Balance> entries) {
    std::vector<BalanceDifference> all;
    for (std::size_t i = 1; i < entries.size(); ++i) {
        all.push_back({i, difference(entries[i].white_score, entries[0].white_score),
                       difference(entries[i].draw_rate, entries[0].draw_rate),
                       difference(entries[i].plies, entries[0].plies)});
    }
    return all;
}

Json to_json(std::span<const Balance> entries) {
    Json json{{"format", 1}, {"variants", Json::array()}, {"differences", Json::array()}};
    for (const Balance& entry : entries) json["variants"].push_back(to_json(entry));
    for (const BalanceDifference& gap : differences(entries)) {
        Json item{{"entry", gap.entry}, {"base", 0}};
        put_measures(item, gap);
        json["differences"].push_back(std::move(item));
    }
    return json;
}

}  // namespace fairylab
