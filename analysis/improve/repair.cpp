#include "analysis/improve/repair.hpp"

#include "analysis/balance/exports.hpp"
#include "analysis/balance/verdict.hpp"
#include "analysis/improve/differences.hpp"
#include "analysis/improve/outlook.hpp"
#include "analysis/report/prose.hpp"
#include "engine/edit/changes.hpp"
#include "engine/variant/definition.hpp"
#include "stats/replicate_luck.hpp"

namespace fairylab {
namespace {

bool makes_unfair(const Balance& before, const Balance& after) {
    const Comparison alone({{{""}, {after}}});
    const GradedVerdict verdict = graded_verdict_on(alone, 0, 0);
    const bool is_unfair = verdict.grade == Grade::Unfair || verdict.fairness == Fairness::FavoursWhite ||
                           verdict.fairness == Fairness::FavoursBlack;
    // One that only goes part of the way has not made it so.
    return is_unfair && std::abs(Outlook::of(after).lead) > std::abs(Outlook::of(before).lead);
}

bool makes_shallow(const Balance& before, const Balance& after) {
    constexpr double kLeastDepth = 30;
    const auto change = difference(after.depth.elo, before.depth.elo).estimate;
    return change &&
           (change->high < 0 || (change->value <= 0 && after.depth.elo.estimate.value().high < kLeastDepth));
}

bool makes_endless(const Target& target, const Balance& before, const Balance& after) {
    const auto& plies = after.length().finding.estimate;
    return plies && plies->low > most_plies(target, std::exp(Outlook::of(before).length));
}

/// Such as "draws rise from 20% to 31%". Both must be known.
std::string change_clause(std::string_view subject, const Finding& before, const Finding& after,
                          double factor, std::string_view unit) {
    const double old = factor * before.estimate.value().value;
    const double now = factor * after.estimate.value().value;
    return fmt::format("{0} {1} from {2:.0f}{4} to {3:.0f}{4}", subject, now > old ? "up" : "down", old, now,
                       unit);
}

/// What a change gains and costs.
std::string effects_text(const Balance& before, const Balance& after) {
    std::vector<std::string> changes;
    std::vector<std::string> alike;
    const auto compare = [&](const char* subject, const Finding& old, const Finding& now, double factor,
                             const char* unit) {
        constexpr std::size_t kMeasuresCompared = 4;
        const Finding change = difference(now, old);
        if (!change.estimate) return;
        if (std::isfinite(change.estimate->value) && is_clear_among(change, kMeasuresCompared)) {
            changes.push_back(change_clause(subject, old, now, factor, unit));
        } else {
            alike.emplace_back(subject);
        }
    };
    if (before.forced_winner && !after.forced_winner)
        changes.push_back(fmt::format("{}'s forced win away", name_of(*before.forced_winner)));
    compare("White's score", before[Measure::WhiteScore], after[Measure::WhiteScore], 100, "%");
    compare("the draws", before[Measure::DrawRate], after[Measure::DrawRate], 100, "%");
    compare("the moves in a game", before.length().finding, after.length().finding, 0.5, "");
    compare("the Elo for twice the search", before.depth.elo, after.depth.elo, 1, "");
    std::string text = changes.empty() ? "" : fmt::format("It takes {}. ", in_prose(changes));
    if (!alike.empty()) text += fmt::format("There is no clear change in {}. ", in_prose(alike));

    constexpr double kNotableShare = 0.03;
    std::multimap<double, std::string> by_size;
    for (std::size_t i = 0; i < after.pieces.size() && before.pieces.size() == after.pieces.size(); ++i) {
        const Finding& old = before.pieces[i].share_of_moves;
        const Finding& now = after.pieces[i].share_of_moves;
        const Finding change = difference(now, old);
        if (is_clear_among(change, after.pieces.size()) &&
            std::abs(change.estimate.value().value) >= kNotableShare)
            by_size.emplace(-std::abs(change.estimate.value().value),
                            change_clause("the " + after.pieces[i].name, old, now, 100, "%"));
    }
    constexpr std::size_t kMostNamed = 3;
    std::vector<std::string> uses;
    for (const auto& [size, clause] : by_size) uses.push_back(clause);
    uses.resize(std::min(uses.size(), kMostNamed));
    if (!uses.empty()) text += fmt::format("In their share of the moves, it takes {}. ", in_prose(uses));
    if (uses.empty() && before.length().finding.estimate && after.length().finding.estimate)
        text += "The pieces are used much as before. ";
    for (const Fault& fault : after.faults) {
        if (std::ranges::count(before.faults, fault.kind, &Fault::kind) == 0)
            text += fmt::format("A new fault: {}. ", fault.text);
    }
    return std::string(trim(text));
}

}  // namespace

std::string objection_to(const Target& target, const Balance& before, const Balance& after) {
    if (after.forced_winner) return "it gives one side a forced win";
    if (makes_unfair(before, after)) return "it makes the game unfair";
    if (makes_shallow(before, after)) return "it makes the game shallow, as more search gains less in it";
    return makes_endless(target, before, after) ? "it makes the games far too long" : "";
}

Judgement judgement_of(const Target& target, const Balance& before, const Balance& after, std::size_t among) {
    return {after.forced_winner ? Finding::unknown("the change gives one side a forced win")
                                : widened_among(gain(target, before, after), among),
            objection_to(target, before, after)};
}

std::string improved_name(const Variant& parent, std::size_t place) {
    return parent.name() + "-improved" + (place == 0 ? "" : fmt::format("-{}", place + 1));
}

IniSection section_of(const Variant& parent, const Candidate& change, const std::string& name) {
    return {name, parent.name(), "", 0, change.entries};
}

Json repair_json(const Variant& parent, const Candidate& change, const Comparison& pair,
                 const Judgement& judgement) {
    const IniSection section = section_of(parent, change, pair.contenders.back().standing.name);
    const Rules rules = child_rules(parent, section);
    Json json{{"name", section.name},
              {"change", change.description},
              {"rules", change.variant->hash()},
              {"confirmed", judgement.is_confirmed()}};
    put(json, "gain", judgement.gain);
    if (!judgement.objection.empty()) json["objection"] = judgement.objection;
    json.update({{"effects", effects_text(pair.contenders.front().budgets.back(),
                                          pair.contenders.back().budgets.back())},
                 {"ini", section_text(section)},
                 {"definition", definition_text(rules)},
                 {"changed_squares", Json::array()},
                 {"changed_pieces", pieces_changed(parent.rules(), rules)},
                 {"balance", to_json(pair)["variants"].back()}});
    for (const Coord at : squares_changed(parent.rules(), rules))
        json["changed_squares"].push_back(at.name());
    return json;
}

}  // namespace fairylab
