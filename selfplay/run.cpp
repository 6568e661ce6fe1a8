#include "selfplay/run.hpp"

#include <limits>

#include "engine/eval/weights_file.hpp"
#include "engine/variant/catalogue.hpp"
#include "engine/variant/definition.hpp"
#include "engine/version.hpp"
#include "selfplay/adjudicator.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

OpeningPolicy openings_for(Purpose purpose) {
    switch (purpose) {
        case Purpose::Balance: return {OpeningPolicy::Kind::NearBest, 12, 40};
        case Purpose::Match: return {OpeningPolicy::Kind::NearBest, 8, 120};
        default: return {OpeningPolicy::Kind::Random, 8};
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

/// The same text whatever order a tool has left the fields in.
std::string canonical_text(const Json& json) {
    return nlohmann::json(json).dump();
}

VariantPtr variant_of(const Json& record) {
    check_format(record, kLogFormat);
    VariantPtr variant = variant_from_text(text_field(record, "definition"));
    if (variant->hash() != text_field(record, "rules"))
        refuse("the run's definition does not match its rules hash");
    return variant;
}

}  // namespace

RunSettings::RunSettings(Purpose purpose, VariantPtr of_variant, std::vector<PlayerSpec> with_players)
    : variant(std::move(of_variant)),
      players(std::move(with_players)),
      openings(openings_for(purpose)),
      adjudicate(purpose == Purpose::Tuning || purpose == Purpose::Match) {}

Json run_record(const RunSettings& settings) {
    std::vector<std::string> weights;
    std::vector<std::string> names;
    Json players = Json::array();
    for (const PlayerSpec& player : settings.players) {
        weights.push_back(weights_hash(player.weights));
        names.push_back(player.name);
        players.push_back(to_json(player));
    }
    return {{"type", "run"},
            {"format", kLogFormat},
            {"variant", settings.variant->name()},
            {"rules", settings.variant->hash()},
            {"seed", settings.seed},
            {"nodes", settings.nodes},
            {"weights", join(weights, " ")},
            {"engine", {{"version", version()}, {"bench", bench_signature()}}},
            {"openings", to_json(settings.openings)},
            {"adjudication", adjudication_json(settings.adjudicate)},
            {"definition", definition_text(settings.variant->rules())},
            {"names", names},
            {"players", players}};
}

LoggedRun::LoggedRun(const Json& record)
    : variant(variant_of(record)),
      nodes(integer_field<std::uint64_t>(record, "nodes", 0, std::numeric_limits<std::int64_t>::max())) {
    const Json& maker = object_field(record, "engine");
    engine = fmt::format("fairylab {} (bench {})", text_field(maker, "version"),
                         compact_text(field(maker, "bench")));
    for (const Json& name : list_field(record, "names"))
        player_names.push_back(name.is_string() ? name.get<std::string>() : "?");
    if (player_names.empty() || player_names.size() > 2) refuse("names: expected one player or two");

    const Json& openings = object_field(record, "openings");
    from_true_array = !openings.contains("starts");
    random_openings = text_field(openings, "kind") == "random" && field(openings, "plies") != 0;
    adjudicates = !field(object_field(record, "adjudication"), "by_score").is_null();

    std::string all = engine;
    for (const char* name : {"rules", "nodes", "weights", "openings", "adjudication", "players"}) {
        all += settings_.emplace_back(name, canonical_text(field(record, name))).second;
    }
    const std::string seed = settings_.emplace_back("seed", canonical_text(field(record, "seed"))).second;
    kind_hash = digest(all);
    hash = digest(kind_hash + seed);
    // Fixed starts are the same under any seed.
    const bool seeded = from_true_array && field(openings, "plies") != 0;
    opening_family = hash_text(seeded ? seed : canonical_text(openings.value("starts", Json())));
}

std::optional<std::string> LoggedRun::difference_from(const LoggedRun& other) const {
    constexpr std::size_t kLongestShown = 100;
    for (std::size_t i = 0; i < settings_.size(); ++i) {
        const auto& [name, ours] = settings_[i];
        const std::string& theirs = other.settings_[i].second;
        if (ours == theirs) continue;
        if (name == "rules") {
            return fmt::format("other rules: {} ({}), not {} ({})", quote(variant->name()), variant->hash(),
                               quote(other.variant->name()), other.variant->hash());
        }
        if (ours.size() > kLongestShown || theirs.size() > kLongestShown) return "other " + name;
        return fmt::format("{} {}, not {}", name, ours, theirs);
    }
    return std::nullopt;
}

}  // namespace fairylab
