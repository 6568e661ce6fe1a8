#include "analysis/balance/verdict.hpp"

#include <cmath>

namespace fairylab {
namespace {

std::string percent_text(const Estimate& share) {
    return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%)", 100 * share.value, 100 * share.low, 100 * share.high);
}

Verdict favouring(Color color, const std::string& why) {
    return {color == Color::White ? Fairness::FavoursWhite : Fairness::FavoursBlack,
            {fmt::format("Unfair: it favours {}, {}.", name_of(color), why)}};
}

Verdict fairness_of(const Balance& balance, const Claim& lopsided) {
    if (balance.forced_winner) return favouring(*balance.forced_winner, "who has a forced win");
    if (!balance.shows_fairness) return {Fairness::Undecided, {"These games cannot say whether it is fair."}};
    const Finding& finding = balance[Measure::WhiteScore];
    if (!finding.estimate)
        return {Fairness::Undecided, {fmt::format("Too few games to say: {}.", finding.reason)}};

    const Estimate& score = *finding.estimate;
    if (lopsided.is_clear()) {
        const bool white = lopsided.direction() > 0;
        return favouring(
            white ? Color::White : Color::Black,
            fmt::format(
                "who scores {}, clearly over {:.0f}%",
                percent_text(white ? score : Estimate{1 - score.value, 1 - score.high, 1 - score.low}),
                50 + 100 * kTolerableEdge));
    }
    const std::string bounds = fmt::format("{:.0f}% to {:.0f}%", 50 - 100 * kFairEdge, 50 + 100 * kFairEdge);
    if (score.low >= 0.5 - kFairEdge && score.high <= 0.5 + kFairEdge)
        return {Fairness::Fair,
                {fmt::format("Fair: White scores {}, which is within {}.", percent_text(score), bounds)}};
    return {Fairness::Undecided,
            {fmt::format("Too few games to say: White scores {}, and fair is within {}.", percent_text(score),
                         bounds)}};
}

std::string drawishness(const Estimate& gap, int direction, const std::string& reference) {
    if (direction == 0) {
        return fmt::format(
            "No difference from {} in draws is found; the games rule out one of over {:.0f} points.",
            reference, std::ceil(100 * std::max(-gap.low, gap.high)));
    }
    const auto [least, most] = std::minmax({std::abs(gap.low), std::abs(gap.high)});
    return fmt::format("It is more {} than {}: its draw rate is {:.1f} points {} ({:.1f} to {:.1f}).",
                       direction > 0 ? "drawish" : "decisive", reference, 100 * std::abs(gap.value),
                       direction > 0 ? "higher" : "lower", 100 * least, 100 * most);
}

}  // namespace

Verdict verdict_on(const Comparison& comparison, std::size_t contender, std::size_t budget) {
    const BudgetClaims& claims = comparison.claims[contender].budgets[budget];
    Verdict verdict = fairness_of(comparison.contenders[contender].budgets[budget], claims.lopsided);
    if (const auto& draws = claims.draws_beyond_reference; draws && draws->finding.estimate) {
        verdict.sentences.push_back(
            drawishness(*draws->finding.estimate, draws->direction(), comparison.reference()->standing.name));
    }
    return verdict;
}

}  // namespace fairylab
