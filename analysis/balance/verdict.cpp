#include "analysis/balance/verdict.hpp"

#include <cmath>

#include "support/text.hpp"

namespace fairylab {
namespace {

std::string percent_text(const Estimate& share) {
    return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%)", 100 * share.value, 100 * share.low, 100 * share.high);
}

Verdict favouring(Color color, const std::string& why) {
    return {color == Color::White ? Fairness::FavoursWhite : Fairness::FavoursBlack,
            {fmt::format("Unfair: it favours {}, {}.", name_of(color), why)}};
}

Verdict fairness_of(const Balance& balance) {
    if (balance.forced_winner) return favouring(*balance.forced_winner, "who has a forced win");
    if (!balance.shows_fairness) return {Fairness::Undecided, {"These games cannot say whether it is fair."}};
    const Finding& finding = balance[Measure::WhiteScore];
    if (!finding.estimate) return {Fairness::Undecided, {fmt::format("No verdict: {}.", finding.reason)}};

    const Estimate& white = *finding.estimate;
    const ByColor<Estimate> scores{{white, {1 - white.value, 1 - white.high, 1 - white.low}}};
    constexpr double kMost = 0.5 + kFairEdge;
    for (const Color color : kColors) {
        if (scores[color].low > kMost)
            return favouring(color, fmt::format("who scores {}, clearly over {:.0f}%",
                                                percent_text(scores[color]), 100 * kMost));
    }
    const std::string bounds = fmt::format("{:.0f}% to {:.0f}%", 100 * (1 - kMost), 100 * kMost);
    if (std::max(white.high, 1 - white.low) <= kMost)
        return {Fairness::Fair,
                {fmt::format("Fair: White scores {}, which is within {}.", percent_text(white), bounds)}};
    return {Fairness::Undecided,
            {fmt::format("Too few games to say: White scores {}, and fair is within {}.", percent_text(white),
                         bounds)}};
}

std::string drawishness(const Estimate& gap, int direction, const std::string& reference) {
    if (direction == 0) {
        return fmt::format(
            "Its draw rate is not clearly other than in {}: the difference is from {:+.1f} to {:+.1f} "
            "points{}.",
            reference, 100 * gap.low, 100 * gap.high,
            gap.low > 0 || gap.high < 0 ? ", but among so many comparisons that may be chance" : "");
    }
    const auto [least, most] = std::minmax({std::abs(gap.low), std::abs(gap.high)});
    return fmt::format("It is more {} than {}: its draw rate is {:.1f} points {} ({:.1f} to {:.1f}).",
                       direction > 0 ? "drawish" : "decisive", reference, 100 * std::abs(gap.value),
                       direction > 0 ? "higher" : "lower", 100 * least, 100 * most);
}

}  // namespace

Verdict verdict_on(const Comparison& comparison, std::size_t contender, std::size_t budget) {
    const BudgetClaims& claims = comparison.claims[contender].budgets[budget];
    Verdict verdict = fairness_of(comparison.contenders[contender].budgets[budget]);
    if (const auto& draws = claims.draws_beyond_reference; draws && draws->finding.estimate) {
        verdict.sentences.push_back(
            drawishness(*draws->finding.estimate, draws->direction(), comparison.reference()->standing.name));
    }
    return verdict;
}

void withhold_verdict(Balance& balance, const std::vector<std::string>& flaws, bool has_other_openings) {
    balance.shows_fairness = false;
    balance.warnings.insert(balance.warnings.begin(),
                            fmt::format("these games {}, so they do not show whether the game is fair; "
                                        "a plain `balance VARIANT` plays games that do",
                                        join(flaws, " and ")));
    // Random moves and other starts make early wins and idle pieces that the game itself need not have.
    if (has_other_openings) {
        std::erase_if(balance.faults, [](const Fault& fault) {
            return fault.kind == "early_wins" || fault.kind == "idle_piece";
        });
    }
}

}  // namespace fairylab
