#include "selfplay/runs/run.hpp"

#include <cmath>
#include <limits>

#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/stored_rules.hpp"
#include "engine/version.hpp"
#include "selfplay/runs/adjudicator.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

OpeningPolicy openings_for(Purpose purpose) {
    switch (purpose) {
        case Purpose::Balance: return {"balance", OpeningPolicy::Kind::NearBest, 12, 40};
        case Purpose::Imbalance: return {"imbalance", OpeningPolicy::Kind::NearBest, 6, 25};
        case Purpose::Match: return {"match", OpeningPolicy::Kind::NearBest, 8, 120};
        default: return {purpose == Purpose::Values ? "values" : "tuning", OpeningPolicy::Kind::Random, 8};
    }
}

Json adjudication_json(bool adjudicate) {
    Json json{{"most_plies", kMostPlies}, {"by_score", nullptr}};
    if (adjudicate) {
        json["by_score"] = {
            {"win_score", Adjudicator::kWinScore},        {"win_plies", Adjudicator::kWinPlies},
            {"draw_score", Adjudicator::kDrawScore},      {"draw_plies", Adjudicator::kDrawPlies},
            {"draw_from_ply", Adjudicator::kDrawFromPly}, {"audit_every", Adjudicator::kAuditEvery}};
    }
    return json;
}

/// The limits of time in milliseconds, or null for a limit of nodes.
Json time_json(const MoveLimits& pace) {
    if (pace.nodes > 0) return nullptr;
    const auto whole = [](Milliseconds time) { return std::llround(time.count()); };
    Json json{
        {"move", whole(pace.move_time)}, {"base", whole(pace.base)}, {"increment", whole(pace.increment)}};
    // These are left out at zero, so that runs from before they existed keep their identity.
    if (pace.moves > 0) json["moves"] = pace.moves;
    if (pace.margin.count() > 0) json["margin"] = whole(pace.margin);
    return json;
}

MoveLimits pace_of(const Json& record) {
    constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
    if (!field(record, "nodes").is_null())
        return {integer_field<std::uint64_t>(record, "nodes", 1, kLargest)};
    const auto time = [&](const char* name) {
        return Milliseconds(integer_field<std::int64_t>(object_field(record, "time"), name, 0, kLargest));
    };
    MoveLimits pace{0, time("move"), time("base"), time("increment")};
    if (record["time"].contains("moves")) pace.moves = integer_field(record["time"], "moves", 1, kMostPlies);
    if (record["time"].contains("margin")) pace.margin = time("margin");
    return pace;
}

/// The same text whatever order a tool has left the fields in.
std::string canonical_text(const Json& json) {
    return nlohmann::json(json).dump();
}

VariantPtr variant_of(const Json& record) {
    check_format(record, kNewestLogFormat);
    VariantPtr variant =
        variant_as_stored(variant_from_text(text_field(record, "definition")), text_field(record, "rules"));
    if (!variant) refuse("the run's definition does not match its rules hash");
    return variant;
}

}  // namespace

RunSettings::RunSettings(Purpose purpose, VariantPtr of_variant, std::vector<PlayerSpec> with_players)
    : variant(std::move(of_variant)),
      players(std::move(with_players)),
      openings(openings_for(purpose)),
      adjudicate(purpose == Purpose::Tuning || purpose == Purpose::Match) {}

RunSettings with_former_defaults(RunSettings settings) {
    for (PlayerSpec& player : settings.players) {
        if (auto* builtin = std::get_if<BuiltinEngine>(&player.engine))
            builtin->weights = with_former_default(builtin->weights);
    }
    return settings;
}

Json run_record(const RunSettings& settings) {
    std::vector<std::string> weights;
    std::vector<std::string> names;
    Json players = Json::array();
    bool is_newer = settings.compact;
    for (const PlayerSpec& player : settings.players) {
        weights.push_back(player.weights() != nullptr ? weights_hash(*player.weights()) : "-");
        names.push_back(player.name);
        players.push_back(to_json(player));
        is_newer |= players.back().contains("network");
    }
    return {{"type", "run"},
            {"format", is_newer ? kNewestLogFormat : kLogFormat},
            {"variant", settings.variant->name()},
            {"rules", settings.variant->hash()},
            {"seed", settings.seed},
            {"nodes", settings.pace.nodes > 0 ? Json(settings.pace.nodes) : Json()},
            {"time", time_json(settings.pace)},
            {"weights", join(weights, " ")},
            {"engine",
             {{"version", version()},
              {"bench", bench_signature()},
              {"ending_men", Probing::of(*settings.variant).men}}},
            {"openings", to_json(settings.openings)},
            {"adjudication", adjudication_json(settings.adjudicate)},
            {"definition", definition_text(settings.variant->rules())},
            {"names", names},
            {"players", players}};
}

LoggedRun::LoggedRun(const Json& record)
    : variant(variant_of(record)), pace(pace_of(record)), line(compact_text(record) + '\n') {
    const Json& maker = object_field(record, "engine");
    engine = fmt::format("fairylab {} (bench {})", text_field(maker, "version"),
                         compact_text(field(maker, "bench")));
    for (const Json& name : list_field(record, "names"))
        player_names.push_back(name.is_string() ? name.get<std::string>() : "?");
    if (player_names.empty() || player_names.size() > 2) refuse("names: expected one player or two");

    const Json& openings = object_field(record, "openings");

    from_true_array = !openings.contains("starts") && !openings.contains("trials");
    random_openings = text_field(openings, "kind") == "random" && field(openings, "plies") != 0;
    adjudicates = !field(object_field(record, "adjudication"), "by_score").is_null();

    Json players = list_field(record, "players");
    for (Json& player : players) {
        if (text_field(player, "engine") == "builtin") continue;
        has_outside_engine = true;
        // A rebuilt program is another version of an engine, not another setting.
        engine += fmt::format(" and the program {}", compact_text(player["program"]));
        player.erase("program");
    }
    const std::string seed = canonical_text(field(record, "seed"));
    if (field(openings, "plies") != 0) opening_stream = hash_text(seed + text_field(openings, "stream"));
    // The lines of a book all start from the array, and only their `pair` tells them apart.
    if (!opening_stream && openings.contains("starts") && openings["starts"].contains("have_moves"))
        opening_stream = hash_text(text_field(openings["starts"], "hash"));

    // Every field counts, a later release's too, but for those that only name things.
    for (auto item = record.begin(); item != record.end(); ++item)
        settings_[item.key()] = canonical_text(*item);
    settings_["players"] = canonical_text(players);
    for (const char* name : {"variant", "definition", "names", "engine"}) settings_.erase(name);
    std::string all = engine;
    for (const auto& [name, value] : settings_) all += name == "seed" ? "" : name + value;
    kind_hash = digest(all);
    hash = digest(kind_hash + seed);
}

std::optional<Weights> LoggedRun::self_play_weights() const {
    const Json players = parse_json(settings_.at("players"));
    if (players.size() != 1 || has_outside_engine) return std::nullopt;
    return weights_in(players[0], variant);
}

std::optional<std::string> LoggedRun::difference_from(const LoggedRun& other) const {
    constexpr std::size_t kLongestShown = 100;
    if (variant->hash() != other.variant->hash())
        return "other rules: " + other_rules_text(*variant, *other.variant);
    if (pace.text() != other.pace.text()) return fmt::format("{}, not {}", pace.text(), other.pace.text());
    // A network changes the format too, which would be found first.
    if (settings_.at("format") != other.settings_.at("format") &&
        settings_.at("players") != other.settings_.at("players"))
        return "other players";
    const auto [ours, theirs] = std::ranges::mismatch(settings_, other.settings_);
    if (ours == settings_.end() && theirs == other.settings_.end()) return std::nullopt;
    if (ours == settings_.end() || theirs == other.settings_.end() || ours->first != theirs->first)
        return "other settings";
    if (std::max(ours->second.size(), theirs->second.size()) > kLongestShown) return "other " + ours->first;
    return fmt::format("{} {}, not {}", ours->first, ours->second, theirs->second);
}

}  // namespace fairylab
