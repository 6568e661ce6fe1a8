#include "cli/commands/commands.hpp"
#include "cli/framework/job_flags.hpp"
#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"

namespace fairylab::cli {
namespace {

std::vector<Candidate> candidates_of(const Call& call, const Variant& variant, Aim aim) {
    if (!call.has("change")) return usual_candidates(variant, aim != Aim::Decisive);
    std::vector<Candidate> candidates;
    std::set<std::string> hashes;
    for (const std::string& change : call.all("change")) {
        at_place("--change " + quote(change), [&] {
            candidates.push_back(parse_candidate(variant, change));
            if (!hashes.insert(candidates.back().variant->hash()).second)
                refuse("an earlier one makes the same rules");
        });
    }
    return candidates;
}

std::string race_text(const ImprovementPlan& plan, const Improvement& improvement) {
    if (plan.candidates.size() == 1) return "";
    std::vector<Row> rows{{"Change", "Games", "White", "Draws"}};
    for (const Placing& placing : improvement.placings) {
        Row& row = rows.emplace_back(
            Row{plan.candidates[placing.candidate].description, fmt::format("{:5}", placing.games)});
        if (placing.shortfall) {
            row.insert(row.end(), {fmt::format("{:4.0f}%", 100 * placing.white_score),
                                   fmt::format("{:4.0f}%", 100 * placing.draw_rate),
                                   placing.is_unfair ? "clearly unfair" : ""});
        } else {
            row.insert(row.end(), {"", "", placing.trouble});
        }
    }
    return "The race, best first. Its figures chose the winner and flatter it, so they are no findings.\n\n" +
           table_text(rows);
}

std::string outcome_text(const ImprovementPlan& plan, const Improvement& improvement) {
    const std::string& winner = plan.candidates[improvement.placings.front().candidate].description;
    std::string text =
        fmt::format("{}: {}.\n", improvement.is_confirmed() ? "Confirmed" : "Not confirmed", winner);
    if (const auto& gain = improvement.gain.estimate) {
        text += fmt::format(
            "In fresh games at {} nodes a move it changes {} by {:+.1f} points ({:+.1f} to {:+.1f}).\n",
            plan.settings.nodes.back(), shortfall_name(plan.aim), -100 * gain->value, -100 * gain->high,
            -100 * gain->low);
        if (gain->high < 0) text += "So it is worse than the game as it is.\n";
        if (gain->high >= 0 && gain->low <= 0)
            text +=
                "So it may be no better than the game as it is; a run with more --games would tell more.\n";
    } else {
        text += fmt::format("Its gain is unknown: {}.\n", improvement.gain.reason);
    }
    return fmt::format("{}Its section, which goes after that of {}:\n\n{}", text, plan.variant->name(),
                       improvement.section);
}

void improve_main(const Call& call) {
    const VariantPtr variant = call.variant();
    const std::string& aim_name = call.text("aim");
    const Aim aim = at_place("--aim", [&] { return aim_named(aim_name); });
    const ImprovementPlan plan{variant,
                               aim,
                               candidates_of(call, *variant, aim),
                               job_from_flags(call),
                               output_folder(call, variant->name(), "improvements"),
                               call.has("allow-other-engine")};
    carry_out(call, plan);
}

}  // namespace

void run_and_answer(const Call& call, const ImprovementPlan& plan) {
    const Improvement improvement = run_improvement(plan, call.monitor());
    call.monitor().note(fmt::format("The weights, games and answer are in {}.\n", plan.folder.string()));
    call.answer(to_json(plan, improvement),
                blocks_text({race_text(plan, improvement), balance_text(improvement.confirmation.comparison),
                             job_notes_text(improvement.confirmation), outcome_text(plan, improvement)}));
}

Command improve_command() {
    return {"improve",
            "VARIANT --aim AIM",
            "Race changes of rule or array, and confirm the best on fresh games",
            1,
            1,
            with_job_flags({{"aim", "AIM", "fair, decisive or both"},
                            {"change", "OPTION=VALUE",
                             "race this in place of the usual candidates; join options with ';'", true},
                            {"games", "N", "confirm with N games of each (default: 1000 at quick effort)"},
                            {"nodes", "N,...",
                             "search N nodes a move; with several, race at the lowest and judge at the "
                             "highest (default: 2000)"},
                            kEffortFlag,
                            kJobWeightsFlag,
                            kReplicatesFlag,
                            {"output,o", "DIR",
                             "keep the work in DIR, and resume from it (default: improvements/VARIANT)"}}),
            improve_main};
}

}  // namespace fairylab::cli
