#include "analysis/batch/job.hpp"

#include <algorithm>

#include "engine/edit/armies.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/variant/definition.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

constexpr int kPlanFormat = 1;
constexpr std::array<std::string_view, 3> kWeightsChoices{"tuned", "default", "prior"};

struct TuningField {
    const char* name;
    std::uint64_t TuningEffort::*member;
    std::int64_t lowest;
    std::int64_t highest;
};

constexpr std::array<TuningField, 4> kTuningFields{{{"rounds", &TuningEffort::rounds, 1, 100},
                                                    {"games", &TuningEffort::games, 10, 1'000'000},
                                                    {"gate_games", &TuningEffort::gate_games, 2, 1'000'000},
                                                    {"nodes", &TuningEffort::nodes, 1, kMostNodes}}};

bool flag_field(const Json& json, const std::string& name) {
    const Json& value = field(json, name);
    if (!value.is_boolean()) refuse("{}: expected true or false, not {}", name, quote(compact_text(value)));
    return value.get<bool>();
}

BookEffort book_effort_from_json(const Json& json) {
    return {integer_field<std::uint64_t>(json, "positions", 1, Book::kMostPositions),
            integer_field<std::uint64_t>(json, "nodes", 1, kMostNodes)};
}

std::vector<std::uint64_t> budgets_field(const Json& json, const std::string& name) {
    std::vector<std::uint64_t> budgets;
    for (const Json& budget : list_field(json, name))
        budgets.push_back(at_place(name, [&] { return whole_number(budget, 1, kMostNodes); }));
    if (budgets.empty()) refuse("{}: there are none", name);
    return budgets;
}

template <class Sized, class What>
Sized sized_task(What what, const Json& json) {
    return {std::move(what), integer_field<std::uint64_t>(json, "nodes", 1, kMostNodes),
            integer_field<std::uint64_t>(json, "games", 1, Job::kMostGamesEach)};
}

/// Stored with spaces between; none if the field is absent.
std::vector<std::string> words_field(const Json& json, const std::string& name) {
    if (!json.contains(name)) return {};
    const auto words = split_words(text_field(json, name));
    return {words.begin(), words.end()};
}

Standing standing_from_json(const Json& json) {
    Standing standing{text_field(json, "name"),
                      integer_field<std::size_t>(json, "family", 0, Job::kMostVariants),
                      text_field(json, "parent"),
                      {},
                      flag_field(json, "keeps_parent_rules"),
                      flag_field(json, "listed"),
                      flag_field(json, "is_reference")};
    for (const Json& swept : list_field(json, "options"))
        standing.options.push_back({text_field(swept, "option"), text_field(swept, "value")});
    return standing;
}

Json entrant_json(const Entrant& entrant) {
    const Standing& standing = entrant.standing;
    Json options = Json::array();
    for (const auto& [option, value] : standing.options)
        options.push_back({{"option", option}, {"value", value}});
    Json json{{"name", standing.name},
              {"family", standing.family},
              {"parent", standing.parent},
              {"options", options},
              {"keeps_parent_rules", standing.keeps_parent_rules},
              {"listed", standing.listed},
              {"is_reference", standing.is_reference},
              {"definition", entrant.definition},
              {"rules", entrant.rules},
              {"lineage", join(entrant.lineage, " ")},
              {"weights_origin", entrant.weights_origin},
              {"swapped_start", entrant.swapped_start ? Json(*entrant.swapped_start) : Json()},
              {"twin", entrant.twin}};
    for (const auto& [fen, moves] : entrant.openings)
        json["openings"].push_back({{"fen", fen}, {"moves", moves}});
    std::vector<std::string> skipped(entrant.skipped.size());
    std::ranges::transform(entrant.skipped, skipped.begin(), [](Task task) { return name_of(task); });
    if (!skipped.empty()) json["skipped"] = join(skipped, " ");
    if (!entrant.trades.empty()) json["trades"] = join(entrant.trades, " ");
    return json;
}

/// A stored plan may have been edited, and comparing relies on this order.
void check_order(std::span<const Entrant> entrants) {
    if (entrants.empty() || !entrants.front().standing.listed) refuse("variants: there are none");
    for (std::size_t i = 1; i < entrants.size(); ++i) {
        const Standing& before = entrants[i - 1].standing;
        const Standing& next = entrants[i].standing;
        const bool follows =
            next.listed ? next.family >= before.family && next.options.size() == before.options.size()
                        : next.family > before.family;
        if (!before.listed || !follows) refuse("variants: {} is out of order", quote(next.name));
    }
}

}  // namespace

Entrant::Entrant(Standing place, const VariantPtr& variant)
    : standing(std::move(place)),
      definition(definition_text(variant->rules())),
      rules(variant->hash()),
      lineage(variant->rules().lineage),
      weights_origin(default_weights_origin(*variant)),
      swapped_start(has_equal_armies(variant->rules()) ? std::nullopt : fairylab::swapped_start(variant)) {}

Entrant::Entrant(const Json& stored)
    : standing(standing_from_json(stored)),
      definition(text_field(stored, "definition")),
      rules(text_field(stored, "rules")),
      lineage(words_field(stored, "lineage")),
      weights_origin(text_field(stored, "weights_origin")),
      twin(integer_field<std::uint64_t>(stored, "twin", 0, Job::kMostVariants)),
      trades(words_field(stored, "trades")) {
    // It becomes part of a path.
    if (rules.find_first_not_of("0123456789abcdef") != std::string::npos)
        refuse("rules: {} is no hash", quote(rules));
    for (const std::string& name : words_field(stored, "skipped")) {
        const auto* task = std::ranges::find(kTasks, name, [](Task known) { return name_of(known); });
        if (task == kTasks.end()) refuse("skipped: {} is no task", quote(name));
        skipped.insert(*task);
    }
    if (!field(stored, "swapped_start").is_null()) swapped_start = text_field(stored, "swapped_start");
    if (!stored.contains("openings")) return;
    for (const Json& opening : list_field(stored, "openings"))
        openings.push_back({text_field(opening, "fen"), text_field(opening, "moves")});
}

VariantPtr Entrant::variant() const {
    const std::vector<IniSection> sections = parse_ini(definition, "definition");
    if (sections.size() != 1) refuse("the definition must have one section");
    Rules resolved = apply_section({}, sections.front());
    resolved.lineage = lineage;
    auto compiled = std::make_shared<const Variant>(std::move(resolved));
    if (compiled->hash() != rules) refuse("the definition does not match its rules hash");
    return compiled;
}

WeightsChoice weights_choice_named(std::string_view name) {
    const auto* found = std::ranges::find(kWeightsChoices, to_lower(trim(name)));
    if (found == kWeightsChoices.end()) refuse("expected tuned, default or prior, not {}", quote(name));
    return static_cast<WeightsChoice>(found - kWeightsChoices.begin());
}

Job::Job(const Effort& effort) : nodes{effort.nodes}, games(effort.job.games), tuning(effort.job.tuning) {}

Job::Job(const Json& stored) {
    check_format(stored, kPlanFormat);
    name = text_field(stored, "name");
    if (stored.contains("description")) description = text_field(stored, "description");
    nodes = budgets_field(stored, "nodes");
    games = integer_field<std::uint64_t>(stored, "games", 1, kMostGamesEach);
    seed = unsigned_number(field(stored, "seed"));
    weights = weights_choice_named(text_field(stored, "weights"));
    replicates = integer_field<std::uint64_t>(stored, "replicates", 1, kMostReplicates);
    for (const TuningField& count : kTuningFields)
        set_tuning_field(tuning, count.name, field(field(stored, "tuning"), count.name));
    wants_balance = flag_field(stored, "balance");
    if (!field(stored, "values").is_null()) values = values_effort_from_json(stored["values"]);
    if (stored.contains("values_nodes")) values_nodes = budgets_field(stored, "values_nodes");
    if (stored.contains("book")) book = book_effort_from_json(stored["book"]);
    if (const auto task = stored.find("improve"); task != stored.end())
        improve = sized_task<ImproveTask>(aim_named(text_field(*task, "aim")), *task);
    if (const auto task = stored.find("cross_check"); task != stored.end()) {
        cross_check = sized_task<CrossCheckTask>(text_field(*task, "engine"), *task);
        cross_check->player = text_field(*task, "player");
    }
    for (const Json& entrant : list_field(stored, "variants")) entrants.emplace_back(entrant);
    check_order(entrants);
}

void Job::add(const VariantPtr& variant) {
    add(Entrant({variant->name(), entrants.empty() ? 0 : entrants.back().standing.family + 1}, variant));
}

void Job::add(Entrant entrant) {
    if (entrants.size() >= kMostVariants) refuse("a job may have at most {} variants", kMostVariants);
    bool name_is_taken = false;
    for (const Entrant& earlier : entrants) {
        const bool same_name = earlier.standing.name == entrant.standing.name;
        if (same_name && earlier.rules == entrant.rules)
            refuse("{} is given twice", quote(entrant.standing.name));
        name_is_taken |= same_name;
        entrant.twin += earlier.rules == entrant.rules;
    }
    if (name_is_taken) entrant.standing.name += fmt::format(" #{}", entrants.size() + 1);
    entrants.push_back(std::move(entrant));
}

void Job::set_reference(const VariantPtr& variant) {
    auto found = std::ranges::find(entrants, variant->hash(), &Entrant::rules);
    if (found == entrants.end()) {
        const Standing standing{
            .name = variant->name(), .family = entrants.back().standing.family + 1, .listed = false};
        found = entrants.emplace(found, standing, variant);
    }
    found->standing.is_reference = true;
}

std::uint64_t Job::replicates_played() const {
    return weights == WeightsChoice::Tuned ? std::min(replicates, games) : 1;
}

Job Job::settings_only() const {
    Job plain(Effort{});
    plain.nodes = nodes;
    plain.games = games;
    plain.seed = seed;
    plain.weights = weights;
    plain.replicates = replicates;
    plain.tuning = tuning;
    return plain;
}

bool Job::has(Task task) const {
    return std::array{values.has_value(), book.has_value(), improve.has_value(),
                      cross_check.has_value()}[index(task)];
}

bool Job::wants(Task task, const Entrant& entrant) const {
    return has(task) && entrant.standing.listed && !entrant.skipped.contains(task);
}

std::string Job::hash() const {
    Json json = to_json(*this);
    json.erase("name");
    json.erase("description");
    return digest(compact_text(json));
}

Json to_json(const Job& job) {
    Json json{{"format", kPlanFormat},
              {"name", job.name},
              {"nodes", job.nodes},
              {"games", job.games},
              {"seed", job.seed},
              {"weights", kWeightsChoices[index(job.weights)]},
              {"replicates", job.replicates},
              {"tuning", to_json(job.tuning)},
              {"balance", job.wants_balance},
              {"values", job.values ? to_json(*job.values) : Json()}};
    if (!job.description.empty()) json["description"] = job.description;
    if (job.book) json["book"] = {{"positions", job.book->positions}, {"nodes", job.book->nodes}};
    if (!job.values_nodes.empty()) json["values_nodes"] = job.values_nodes;
    if (const auto& task = job.improve)
        json["improve"] = {{"aim", name_of(task->aim)}, {"nodes", task->nodes}, {"games", task->games}};
    if (const auto& task = job.cross_check)
        json["cross_check"] = {{"engine", task->engine},
                               {"player", task->player},
                               {"nodes", task->nodes},
                               {"games", task->games}};
    for (const Entrant& entrant : job.entrants) json["variants"].push_back(entrant_json(entrant));
    return json;
}

Json to_json(const TuningEffort& effort) {
    Json json;
    for (const TuningField& count : kTuningFields) json[count.name] = effort.*count.member;
    return json;
}

void set_tuning_field(TuningEffort& effort, const std::string& name, const Json& value) {
    std::vector<std::string> names;
    for (const auto& [known, member, lowest, highest] : kTuningFields) {
        names.emplace_back(known);
        if (!same_ignoring_case(known, name)) continue;
        const std::int64_t count = whole_number(value, lowest, highest);
        if (member == &TuningEffort::gate_games && count % 2 != 0)
            refuse("openings are played in pairs, so {} must be even", count);
        effort.*member = count;
        return;
    }
    refuse("unknown field{}", did_you_mean(name, names));
}

}  // namespace fairylab
