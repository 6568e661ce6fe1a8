#include "analysis/report/findings.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "stats/estimate.hpp"
#include "support/json.hpp"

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

std::string in_prose(std::span<const std::string> items) {
    if (items.size() < 2) return join(items, "");
    return join(items.first(items.size() - 1), ", ") + " and " + items.back();
}

std::string as_sentence(std::string clause) {
    if (!clause.empty()) clause[0] = to_upper(clause[0]);
    return clause + '.';
}

std::string share_text(const Estimate& share) {
    return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%)", 100 * share.value, 100 * share.low, 100 * share.high);
}

std::string points_text(const Estimate& change) {
    return fmt::format("{:+.1f} points ({:+.1f} to {:+.1f})", 100 * change.value, 100 * change.low,
                       100 * change.high);
}

std::string budget_of(const Json& entry) {
    return grouped(unsigned_number(field(entry, "nodes"))) + " nodes a move";
}

std::string draws_sentence(const Json& balance) {
    const auto draws = estimate_field(balance, "draw_rate");
    const auto plies = estimate_field(balance, "plies");
    if (!draws || !plies) return "";
    return fmt::format(" Draws are {} of the games, and a game lasts {:.0f} moves on average.",
                       share_text(*draws), plies->value / 2);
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

void add_cautions(const Json& answer, Statements& statements) {
    if (!answer.contains("warnings")) return;
    for (const Json& warning : list_field(answer, "warnings"))
        statements.push_back({kCautionTopic, as_sentence(warning.get<std::string>())});
}

void add_assumptions(const Json& balance, Statements& statements) {
    const std::map<std::string, std::string> plain_names{{"nFoldRule", "the rule on repetition"},
                                                         {"nMoveRule", "the move limit"},
                                                         {"perpetualCheckIllegal", "perpetual check"}};
    std::vector<std::string> rules;
    for (const Json& rule : list_field(balance, "assumed_rules")) {
        const Json& games = field(rule, "games_decided");
        const std::string& option = text_field(rule, "option");
        rules.push_back((plain_names.contains(option) ? plain_names.at(option) : option) +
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
    statements.push_back(
        {"Balance",
         fmt::format("{}{} That is from {} games at {}.", text_field(best, "verdict"), draws_sentence(best),
                     grouped(unsigned_number(field(best, "games"))), budget_of(best))});
    add_cautions(best, statements);
    for (const Json* trend : entries_of(results, "trends", variant)) {
        if (field(*trend, "white_score").is_null()) continue;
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
    add_assumptions(best, statements);
}

/// Against the strongest orthodox piece if there is one, since the pawn is a poor ruler.
std::string worths_sentence(const Json& values) {
    const bool in_pawns = field(values, "strongest_orthodox").is_null();
    const std::string& unit = text_field(values, in_pawns ? "pawn" : "strongest_orthodox");
    const bool by_experiment = unsigned_number(field(values, "imbalance_games")) > 0;
    std::string unit_name;
    std::vector<std::string> known;
    std::vector<std::string> unknown;
    for (const Json& piece : list_field(values, "pieces")) {
        const std::string& name = text_field(piece, "name");
        const auto worth = estimate_field(in_pawns ? piece : field(piece, "in_strongest_orthodox"),
                                          by_experiment ? "imbalance" : "regression");
        if (text_field(piece, "letter") == unit) {
            unit_name = name;
        } else if (worth) {
            known.push_back(fmt::format("the {}{} {:.2f} ({:.2f} to {:.2f})", name,
                                        known.empty() ? " is worth" : "", worth->value, worth->low,
                                        worth->high));
        } else {
            unknown.push_back("the " + name);
        }
    }
    if (known.empty()) return "These games are too few to value any piece.";
    return fmt::format(
        "With the {} as 1, {}.{} That is from {} games at {} nodes a move{}.", unit_name, in_prose(known),
        unknown.empty() ? "" : fmt::format(" The games cannot value {}.", in_prose(unknown)),
        grouped(unsigned_number(field(values, by_experiment ? "imbalance_games" : "regression_games"))),
        grouped(unsigned_number(list_field(values, "nodes").at(0))),
        by_experiment ? "" : ", by regression alone, which does not show cause");
}

std::string trades_sentences(const Json& values) {
    std::vector<std::string> sentences;
    for (const Json& trade : list_field(values, "trades")) {
        const auto score = estimate_field(trade, "score");
        sentences.push_back(text_field(trade, "verdict") +
                            (score ? fmt::format(": its side scores {}.", share_text(*score)) : "."));
    }
    return join(sentences, " ");
}

std::string opening_sentence(const Json& book) {
    constexpr std::size_t kWordsShown = 12;
    auto words = split_words(text_field(list_field(book, "main_lines").at(0), "line"));
    words.resize(std::min(words.size(), kWordsShown));
    if (!words.empty() && words.back().ends_with('.')) words.pop_back();
    return fmt::format("The engine's main line begins {}.", join(words, " "));
}

std::string repair_sentences(const Json& race) {
    const std::map<std::string, std::string> aims{{"fair", "White's distance from 50%"},
                                                  {"decisive", "the draw rate"},
                                                  {"both", "the share of draws and one-sided wins"}};
    const auto aim = aims.find(text_field(race, "aim"));
    if (aim == aims.end()) refuse("aim: it is unknown");
    std::string text = fmt::format("Of {} small changes, the best was: {}.",
                                   list_field(race, "candidates").size(), text_field(race, "winner"));
    if (const auto gain = estimate_field(race, "gain")) {
        text += fmt::format(" In fresh games at {} it changes {} by {}, so it is {}.", budget_of(race),
                            aim->second, points_text({-gain->value, -gain->high, -gain->low}),
                            field(race, "confirmed") == true ? "confirmed" : "not confirmed");
        text += " With the change, the verdict is this. " +
                text_field(list_field(field(race, "confirmation"), "variants").at(1), "verdict");
    } else {
        text += fmt::format(" It is not confirmed, as {}.", text_field(race, "gain_reason"));
    }
    return text;
}

std::string cross_check_sentences(const Json& check) {
    const Json& balance = field(check, "balance");
    std::string text = fmt::format("{} played {} games at {}. {}{}", text_field(check, "engine"),
                                   grouped(unsigned_number(field(balance, "games"))), budget_of(check),
                                   text_field(balance, "verdict"), draws_sentence(balance));
    if (check.contains("values"))
        text += fmt::format(" {} {}", worths_sentence(check["values"]), trades_sentences(check["values"]));
    return std::string(trim(text));
}

Paragraph about_variant(const Json& results, const std::string& variant) {
    Statements statements;
    add_balance(results, variant, statements);
    for (const Json* values : entries_of(results, "values", variant)) {
        statements.push_back({kPiecesTopic, worths_sentence(*values)});
        add_cautions(*values, statements);
        if (std::string trades = trades_sentences(*values); !trades.empty())
            statements.push_back({"Trades", std::move(trades)});
    }
    for (const Json* book : entries_of(results, "books", variant))
        statements.push_back({"Opening", opening_sentence(*book)});
    for (const Json* race : entries_of(results, "improvements", variant))
        statements.push_back({"Repair", repair_sentences(*race)});
    for (const Json* check : entries_of(results, "cross_checks", variant))
        statements.push_back({"Cross-check", cross_check_sentences(*check)});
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

/// At the highest budget.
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
            {"Others", fmt::format("{} more differ clearly; the forest plot has them.", clear - kMostNamed)});
    if (unclear > 0) {
        paragraph.statements.push_back(
            {"Not settled",
             fmt::format("In {}, neither White's score nor the draw rate differs clearly. That "
                         "does not make them equal: the forest plot shows how large a difference may be.",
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
    for (const char* list : {"variants", "values", "books", "improvements", "cross_checks"}) {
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

std::string grouped(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

}  // namespace fairylab
