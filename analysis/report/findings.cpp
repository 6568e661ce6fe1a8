#include "analysis/report/findings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/invent/invention.hpp"
#include "engine/board/outcome.hpp"

namespace fairylab {
namespace {

using Statements = std::vector<Statement>;

/// With more variants than this, a count stands for most of them.
constexpr std::size_t kMostParagraphs = 4;

/// Of one of the results' lists: all its entries, or those about one variant.
std::vector<const Json*> entries_of(const Json& results, const char* list,
                                    const std::optional<std::string>& variant = {}) {
    std::vector<const Json*> entries;
    if (!results.contains(list)) return entries;
    for (const Json& entry : list_field(results, list)) {
        if (!variant || text_field(entry, "variant") == *variant) entries.push_back(&entry);
    }
    return entries;
}

/// How the clear changes of White's score and of draws read, if there are any.
std::vector<std::string> clear_changes(const Json& claims) {
    std::vector<std::string> changes;
    const Json& clear = list_field(claims, "significant");
    for (const auto& [measure, name] :
         {std::pair("white_score", "White's score"), {"draw_rate", "the draw rate"}}) {
        if (std::count(clear.begin(), clear.end(), measure) > 0)
            changes.push_back(fmt::format("{} by {}", name,
                                          points_text(estimate_field(claims, measure).value_or(Estimate()))));
    }
    return changes;
}

void add_assumptions(const Json& balance, Statements& statements) {
    std::vector<std::string> rules;
    for (const Json& rule : list_field(balance, "assumed_rules")) {
        const Json& games = field(rule, "games_decided");
        const std::string& option = text_field(rule, "option");
        const auto* ending = std::ranges::find(kEndings, option, option_of);
        rules.push_back((ending != kEndings.end() ? ending_words(name_of(*ending))
                                                  : "the rule that the definition calls " + option) +
                        (games.is_null()
                             ? ""
                             : fmt::format(" (it ended {} of {} games)", grouped(unsigned_number(games)),
                                           grouped(unsigned_number(field(balance, "games"))))));
    }
    if (!rules.empty())
        statements.push_back(
            {"Assumptions", fmt::format("The inventor's rules are silent on {}.", in_prose(rules))});
}

void add_balance(const Json& results, const std::string& variant, Statements& statements) {
    const auto budgets = entries_of(results, "variants", variant);
    if (budgets.empty()) return;
    const Json& best = *budgets.back();
    std::string figures =
        fmt::format("{}{} That is from {} games at {}.", text_field(best, "verdict"), draws_sentence(best),
                    grouped(unsigned_number(field(best, "games"))), budget_of(best));
    if (best.contains("headline")) {
        statements.push_back({"Verdict", text_field(best, "headline")});
        figures = trim(figures.erase(0, statements.back().text.size()));
    }
    statements.push_back({"Balance", figures});
    add_cautions(best, statements);
    for (const Json* trend : entries_of(results, "trends", variant)) {
        if (field(*trend, "white_score").is_null()) continue;
        if (trend->contains("text")) {
            statements.push_back({"Stronger play", text_field(*trend, "text")});
            continue;
        }
        // Release 0.1 stored only the figures.
        const auto changes = clear_changes(*trend);
        statements.push_back(
            {"Stronger play",
             fmt::format("Going from {} to {} {}.", grouped(unsigned_number(field(*trend, "base_nodes"))),
                         budget_of(*trend),
                         changes.empty() ? "changes neither White's score nor the draw rate clearly"
                                         : "changes " + join(changes, ", and "))});
    }
    std::vector<std::string> faults;
    for (const Json& fault : list_field(best, "faults")) {
        if (text_field(fault, "kind") != "assumed_rule")
            faults.push_back(as_sentence(text_field(fault, "text")));
    }
    if (!faults.empty()) statements.push_back({"Design", join(faults, " ")});
    for (const Json& note : best.value("notes", Json::array()))
        statements.push_back({"Note", as_sentence(text_field(note, "text"))});
    add_assumptions(best, statements);
}

std::string gain_sentence(const Json& gain) {
    if (gain.is_null()) return "";
    const auto count = [&](const char* name) { return grouped(unsigned_number(field(gain, name))); };
    if (gain.contains("units")) {
        const auto elo = estimate_field(gain, "elo");
        return fmt::format(
            " It ended with {}{}.",
            gain["units"] == 0 ? "no network" : fmt::format("a network of {} units", count("units")),
            elo ? fmt::format(", and its steps add up to {:+.0f} rating points ({:+.0f} to {:+.0f})",
                              elo->value, elo->low, elo->high)
                : "");
    }
    return fmt::format(
        " In {} fresh games against the engine that it began as, it then won {}, drew {} and lost {}.",
        count("games"), count("wins"), count("draws"), count("losses"));
}

void add_learning(const Json& results, const std::string& variant, Statements& statements) {
    for (const Json* training : entries_of(results, "trainings", variant)) {
        const Json& rounds = list_field(*training, "rounds");
        const auto adopted = std::count_if(
            rounds.begin(), rounds.end(), [](const Json& round) { return field(round, "accepted") == true; });
        statements.push_back(
            {"Training",
             fmt::format("At {}, the engine adopted new weights in {} of {} rounds.{}", budget_of(*training),
                         adopted, rounds.size(), gain_sentence(field(*training, "gain")))});
    }
    for (const Json* tuning : entries_of(results, "option_tunings", variant)) {
        std::vector<std::string> values;
        for (const Json& option : list_field(*tuning, "options"))
            values.push_back(
                fmt::format("{} to {}", text_field(option, "name"), compact_text(field(option, "value"))));
        statements.push_back({"Options", fmt::format("The engine's tuning set {}.{}", in_prose(values),
                                                     gain_sentence(field(*tuning, "gain")))});
    }
}

void add_inventions(const Json& results, const std::string& variant, Statements& statements) {
    for (const Json* answer : entries_of(results, "inventions", variant)) {
        statements.push_back(
            {"New pieces", fmt::format("{}. {}", invention_heading(*answer), invention_evidence(*answer))});
        for (const Json& piece : list_field(*answer, "pieces"))
            statements.push_back({text_field(piece, "betza"), invention_sentences(piece)});
    }
}

Paragraph about_variant(const Json& results, const std::string& variant) {
    Statements statements;
    add_balance(results, variant, statements);
    for (const TaskSchema* schema : task_schemas()) {
        for (const Json* answer : entries_of(results, schema->names.results, variant))
            schema->tell(*answer, statements);
    }
    add_inventions(results, variant, statements);
    add_learning(results, variant, statements);
    // It is the caption of the table, which comes before all.
    std::stable_partition(statements.begin(), statements.end(),
                          [](const Statement& one) { return one.topic == kPiecesTopic; });
    return {variant, statements};
}

Statement fairness_count(const Json& results, const Json& nodes) {
    std::map<std::string, int> counts;
    for (const Json* entry : entries_of(results, "variants"))
        counts[text_field(*entry, "fairness")] += field(*entry, "nodes") == nodes;
    return {"Balance",
            fmt::format("Fair: {}. In White's favour: {}. In Black's: {}. No verdict: {}.", counts["fair"],
                        counts["favours-white"], counts["favours-black"], counts["undecided"])};
}

/// Says how the variants differ at the highest budget.
Paragraph about_differences(const Json& results, bool with_counts) {
    constexpr std::size_t kMostNamed = 8;
    const Json& last = *entries_of(results, "differences").back();
    Paragraph paragraph{"Side by side, at " + budget_of(last), {}};
    if (with_counts) paragraph.statements.push_back(fairness_count(results, last["nodes"]));
    std::size_t clear = 0;
    std::size_t unclear = 0;
    std::size_t unknown = 0;
    for (const Json* difference : entries_of(results, "differences")) {
        if (field(*difference, "nodes") != last["nodes"]) continue;
        const auto changes = clear_changes(*difference);
        (field(*difference, "white_score").is_null() ? unknown : unclear) += changes.empty();
        if (changes.empty() || ++clear > kMostNamed) continue;
        paragraph.statements.push_back(
            {"Difference", fmt::format("{} differs from {} in {}.", text_field(*difference, "variant"),
                                       text_field(*difference, "base_variant"), join(changes, ", and in "))});
    }
    if (clear > kMostNamed)
        paragraph.statements.push_back(
            {"Others", fmt::format("{} more differ clearly; the comparison has them.", clear - kMostNamed)});
    if (unclear > 0) {
        paragraph.statements.push_back(
            {"Not settled",
             fmt::format("In {}, neither White's score nor the draw rate differs clearly. That "
                         "does not make them equal: the comparison shows how large a difference may be.",
                         clear + unclear == 1
                             ? "this comparison"
                             : fmt::format("{} of {} comparisons", unclear, clear + unclear))});
    }
    if (unknown > 0)
        paragraph.statements.push_back(
            {"Not compared", fmt::format("For {} of the {} comparisons, too few different games were played.",
                                         unknown, clear + unclear + unknown)});
    return paragraph;
}

/// Keeps the base, and the first few that had a race or a cross-check. Returns how many it drops.
std::size_t keep_the_notable(const Json& results, std::vector<std::string>& variants) {
    const auto differences = entries_of(results, "differences");
    std::vector kept{differences.empty() ? variants.front()
                                         : text_field(*differences.front(), "base_variant")};
    for (const std::string& name : variants) {
        const bool is_notable = !entries_of(results, "improvements", name).empty() ||
                                !entries_of(results, "cross_checks", name).empty();
        if (is_notable && name != kept.front() && kept.size() < kMostParagraphs) kept.push_back(name);
    }
    kept.swap(variants);
    return kept.size() - variants.size();
}

}  // namespace

std::vector<Paragraph> findings_in(const Json& results) {
    std::vector<std::string> variants;
    std::set<std::string> seen;
    std::vector lists{"variants", "trainings", "option_tunings", "inventions"};
    for (const TaskSchema* schema : task_schemas()) lists.push_back(schema->names.results);
    for (const char* list : lists) {
        for (const Json* entry : entries_of(results, list)) {
            if (const std::string& name = text_field(*entry, "variant"); seen.insert(name).second)
                variants.push_back(name);
        }
    }
    const auto differences = entries_of(results, "differences");
    const bool is_large = variants.size() > kMostParagraphs;
    const std::size_t left_out = is_large ? keep_the_notable(results, variants) : 0;
    std::vector<Paragraph> paragraphs(variants.size());
    std::ranges::transform(variants, paragraphs.begin(),
                           [&](const std::string& name) { return about_variant(results, name); });
    if (!differences.empty())
        paragraphs.insert(is_large ? paragraphs.begin() : paragraphs.end(),
                          about_differences(results, is_large));
    Statements cautions;
    add_cautions(results, cautions);
    if (left_out > 0)
        cautions.push_back(
            {"Others",
             fmt::format("{} more variants have no summary here; the sections below have their figures.",
                         grouped(left_out))});
    if (!cautions.empty()) paragraphs.push_back({"About these figures", cautions});
    return paragraphs;
}

}  // namespace fairylab
