#include <algorithm>

#include "analysis/balance/verdict.hpp"
#include "analysis/report/prose.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/measure_text.hpp"
#include "cli/print/table.hpp"
#include "support/json.hpp"

namespace fairylab::cli {
namespace {

std::string table_block(const std::string& title, const std::vector<Row>& rows) {
    return rows.size() > 1 ? fmt::format("{}\n\n{}", title, table_text(rows)) : "";
}

/// The variants of a lone sweep go by their options.
std::string short_name(const Comparison& comparison, const Standing& standing) {
    const auto is_kin = [&](const Contender& other) {
        return !other.standing.listed || other.standing.parent == standing.parent;
    };
    if (standing.options.empty() || !std::ranges::all_of(comparison.contenders, is_kin)) return standing.name;
    return standing.name.substr(standing.parent.size() + 1,
                                standing.name.size() - standing.parent.size() - 2);
}

Row claims_header() {
    return {"", "", title_of(Measure::WhiteScore), title_of(Measure::DrawRate), "Also clear"};
}

Row claims_row(std::string label, std::string name, const Claims& claims) {
    std::vector<std::string> others;
    for (const Measure measure : std::span(kMeasures).subspan(2)) {
        if (claims[measure].is_clear())
            others.push_back(
                fmt::format("{}{}", claims[measure].direction() > 0 ? '+' : '-', name_of(measure)));
    }
    return {std::move(label), std::move(name), claim_text(Measure::WhiteScore, claims[Measure::WhiteScore]),
            claim_text(Measure::DrawRate, claims[Measure::DrawRate]), join(others, " ")};
}

std::string verdict_cell(const Comparison& comparison, std::size_t i, std::size_t budget) {
    const int draws =
        comparison.claims[i].budgets[budget].draws_beyond_reference.value_or(Claim()).direction();
    const GradedVerdict verdict = graded_verdict_on(comparison, i, budget);
    return fmt::format("{}{}{}",
                       std::array{"even", "slight edge", "edge", "unfair", "unclear"}[index(verdict.grade)],
                       verdict.favoured ? fmt::format(" ({})", name_of(*verdict.favoured)) : "",
                       std::array{", decisive", "", ", drawish"}[draws + 1]);
}

std::string budget_text(const Comparison& comparison, std::size_t budget) {
    std::vector<Row> rows{{"", "", "Distinct", title_of(Measure::WhiteScore), title_of(Measure::DrawRate),
                           title_of(Measure::Plies), "Verdict"}};
    std::vector<Row> differences{claims_header()};
    for (std::size_t i = 0; i < comparison.contenders.size(); ++i) {
        const auto& [standing, budgets] = comparison.contenders[i];
        const std::string name = short_name(comparison, standing);
        Row& row = rows.emplace_back(Row{standing.listed ? std::to_string(i + 1) : "", name,
                                         fmt::format("{:8}", budgets[budget].distinct_games)});
        for (const Measure measure : std::span(kMeasures).first(3))
            row.push_back(measure_text(measure, budgets[budget][measure]));
        row.emplace_back(standing.listed ? verdict_cell(comparison, i, budget) : "(the reference)");
        if (const auto base = comparison.claims[i].base)
            differences.push_back(claims_row(fmt::format("{} less {}", i + 1, *base + 1), name,
                                             comparison.claims[i].budgets[budget].from_base.value()));
    }
    std::vector<Row> effects{claims_header()};
    for (const OptionEffect& effect : comparison.effects) {
        if (effect.pairs == 1) continue;
        effects.push_back(claims_row(
            effect.parent,
            fmt::format("{}={}, not {}", effect.option.option, effect.option.value, effect.base_value),
            effect.budgets[budget]));
    }
    const Contender& first = comparison.contenders.front();
    const Balance& any = first.budgets[budget];
    const bool is_lone_sweep = short_name(comparison, first.standing) != first.standing.name;
    return blocks_text({table_block(fmt::format("Balance{} at {}, from {} games each",
                                                is_lone_sweep ? " of " + first.standing.parent : "",
                                                any.pace.text(), any.games),
                                    rows),
                        table_block("Differences", differences),
                        table_block("Each option's average effect", effects)});
}

std::string trends_text(const Comparison& comparison) {
    std::vector<Row> rows{claims_header()};
    for (std::size_t i = 0; i < comparison.claims.size(); ++i) {
        if (const auto& trend = comparison.claims[i].trend)
            rows.push_back(claims_row(std::to_string(i + 1),
                                      short_name(comparison, comparison.contenders[i].standing), *trend));
    }
    return table_block("The highest budget less the lowest", rows);
}

/// Each different note of the highest budget, once, with the numbers of the variants that have it.
std::string shared_notes_text(const Comparison& comparison) {
    std::vector<std::pair<std::string, std::vector<std::string>>> notes;
    std::size_t listed = 0;
    for (const auto& [standing, budgets] : comparison.contenders) {
        if (!standing.listed) continue;
        std::vector<std::string> texts = budgets.back().warnings;
        for (const Fault& fault : budgets.back().faults) texts.push_back(fault.text);
        for (const Fault& note : budgets.back().notes) texts.push_back(note.text);
        if (const Finding& score = budgets.back()[Measure::WhiteScore]; !score.estimate)
            texts.push_back(score.reason);
        if (const auto& armies = budgets.back().armies) {
            texts.push_back(fmt::format("White's army scores {} whoever starts, and the first mover {}",
                                        measure_text(Measure::WhiteScore, armies->white_army_score),
                                        measure_text(Measure::WhiteScore, armies->first_mover_score)));
        }
        ++listed;
        for (const std::string& text : texts) {
            auto note = std::ranges::find_if(notes, [&](const auto& old) { return old.first == text; });
            if (note == notes.end()) note = notes.insert(note, {text, {}});
            note->second.push_back(std::to_string(listed));
        }
    }
    std::string text;
    for (const auto& [note, numbers] : notes)
        text += fmt::format("  {}: {}.\n",
                            numbers.size() == listed && listed > 1 ? "All" : join(numbers, ", "), note);
    return text.empty() ? "" : "Design faults and notes\n\n" + text;
}

std::string stored_books_text(const JobResults& results) {
    constexpr std::size_t kWordsShown = 15;
    std::string text;
    for (const auto& [name, stored] : results.answers[TaskKind::Book]) {
        const Json book = parse_json(stored);
        auto words = split_words(text_field(list_field(book, "main_lines").at(0), "line"));
        words.resize(std::min(words.size(), kWordsShown));
        text += fmt::format("  {}: {}\n    {}\n", name, join(words, " "), text_field(book, "path"));
    }
    return text.empty() ? "" : "Main lines, and where each book is in the job's folder\n\n" + text;
}

/// Trades, races and cross-checks, in the report's words.
std::string further_answers_text(const JobResults& results) {
    std::string text;
    for (const TaskSchema* schema : task_schemas()) {
        if (schema->names.kind == TaskKind::Book) continue;
        for (const auto& [name, stored] : results.answers[schema->names.kind]) {
            std::vector<Statement> statements;
            schema->tell(parse_json(stored), statements);
            for (const auto& [topic, statement] : statements) {
                if (topic != kPiecesTopic && topic != kCautionTopic)
                    text += fmt::format("{} in {}\n\n{}\n", topic, name, wrapped(statement));
            }
        }
    }
    return text.substr(0, text.find_last_not_of('\n') + 2);
}

}  // namespace

std::string comparison_table_text(const Comparison& comparison) {
    if (comparison.contenders.empty()) return "";
    std::vector<std::string> blocks(comparison.contenders.front().budgets.size());
    for (std::size_t budget = 0; budget < blocks.size(); ++budget)
        blocks[budget] = budget_text(comparison, budget);
    std::string key =
        "A side has an edge if it clearly wins more than half of the decided games. That is slight up to "
        "60%,\n"
        "  and unfair clearly beyond it.\n";
    if (const Contender* reference = comparison.reference())
        key += fmt::format("Drawish and decisive mean clearly more and fewer draws than in {}.\n",
                           reference->standing.name);
    key += stars_text(comparison);
    if (comparison.claims.size() > 3)
        key +=
            "The best of many looks better than it is: confirm it with another --seed, or with `fairylab "
            "improve`.\n";
    return blocks_text({blocks_text(blocks), trends_text(comparison), orderings_text(comparison),
                        shared_notes_text(comparison), key});
}

std::string job_notes_text(const JobResults& results) {
    std::vector<std::string> blocks;
    blocks.reserve(results.answers[TaskKind::Values].size() + 3);
    for (const auto& [name, text] : results.answers[TaskKind::Values]) {
        Json values = parse_json(text);
        values["variant"] = name;
        blocks.push_back(quoted_values_text(values));
    }
    blocks.push_back(stored_books_text(results));
    blocks.push_back(further_answers_text(results));
    std::string notes;
    for (const auto& [standing, cause] : results.casualties)
        notes += fmt::format("  No answer for {}: {}.\n", standing.name, cause);
    blocks.push_back(notes + warnings_text(results.warnings));
    return blocks_text(blocks);
}

}  // namespace fairylab::cli
