#include "analysis/balance/verdict.hpp"

#include <cmath>

#include "support/text.hpp"

namespace fairylab {
namespace {

std::string percent_text(const Estimate& share) {
    return fmt::format("{:.1f}% ({:.1f}% to {:.1f}%)", 100 * share.value, 100 * share.low, 100 * share.high);
}

/// A side that wins at most this share of the decided games has only a slight edge.
constexpr double kSlightEdge = 0.6;

Fairness favouring(Color color) {
    return color == Color::White ? Fairness::FavoursWhite : Fairness::FavoursBlack;
}

Fairness fairness_of(const Balance& balance) {
    const auto& white = balance[Measure::WhiteScore].estimate;
    if (!white) return Fairness::Undecided;
    constexpr double kMost = 0.5 + kFairEdge;
    if (white->low > kMost) return favouring(Color::White);
    if (1 - white->high > kMost) return favouring(Color::Black);
    return std::max(white->high, 1 - white->low) <= kMost ? Fairness::Fair : Fairness::Undecided;
}

/// The side that wins more games than it loses, and its share of the decided ones.
struct Leader {
    Color color;
    Estimate wins;
};

std::optional<Leader> leader_of(const Balance& balance) {
    if (!balance.edge.estimate) return std::nullopt;
    const auto [value, low, high] = *balance.edge.estimate;
    if (value >= 0) return Leader{balance.first_mover, {(1 + value) / 2, (1 + low) / 2, (1 + high) / 2}};
    return Leader{!balance.first_mover, {(1 - value) / 2, (1 - high) / 2, (1 - low) / 2}};
}

Grade grade_of(const Estimate& wins) {
    if (wins.low > kSlightEdge) return Grade::Unfair;
    if (wins.high <= kSlightEdge) return wins.low > 0.5 ? Grade::SlightEdge : Grade::Even;
    return wins.low > 0.5 ? Grade::Edge : Grade::Unclear;
}

std::string grade_sentence(Grade grade, const Leader& leader) {
    const std::string_view side = name_of(leader.color);
    const std::string wins = fmt::format("wins {} of the decided games", percent_text(leader.wins));
    if (grade == Grade::Unfair) return fmt::format("Unfair: it favours {}, who {}.", side, wins);
    if (grade == Grade::Even) return fmt::format("About even: {} {}.", side, wins);
    if (grade == Grade::Unclear)
        return fmt::format("Neither side is clearly ahead, but the games are too few to call it even: {} {}.",
                           side, wins);
    return fmt::format("{} has {} edge, and {}.", side, grade == Grade::Edge ? "an" : "a slight", wins);
}

/// Such as "0.3 pawns (0.1 to 0.5)", for the other side if `factor` is -1.
std::string pawns_text(const Estimate& pawns, int factor = 1) {
    const auto [value, low, high] = factor < 0 ? pawns.negated() : pawns;
    return fmt::format("{} pawns ({} to {})", decimal_text(value, 1), decimal_text(low, 1),
                       decimal_text(high, 1));
}

std::string score_sentence(const Balance& balance, const Estimate& white) {
    const auto pawns = balance.edge_in_pawns.value_or(Finding()).estimate;
    return fmt::format("With the draws, White scores {}.{}", percent_text(white),
                       pawns ? fmt::format(" The first move is worth {}.", pawns_text(*pawns)) : "");
}

std::string armies_sentence(const UnequalArmies& armies, const Estimate& white) {
    if (white.low <= 0.5 && white.high >= 0.5)
        return fmt::format("Neither army is clearly the stronger: White's scores {} whichever side starts.",
                           percent_text(white));
    const Color stronger = white.low > 0.5 ? Color::White : Color::Black;
    const auto pawns = armies.white_army_in_pawns.value_or(Finding()).estimate;
    return fmt::format("{}'s army is the stronger{}: it scores {} whichever side starts.", name_of(stronger),
                       pawns ? ", by " + pawns_text(*pawns, sign(stronger)) : "",
                       percent_text(stronger == Color::White ? white : white.complement()));
}

std::string depth_sentence(const Estimate& elo, std::uint64_t nodes, const Contender* reference) {
    const auto gain = [](const Estimate& one) {
        return std::isinf(one.high)  ? fmt::format("at least {:.0f}", one.low)
               : std::isinf(one.low) ? fmt::format("at most {:.0f}", one.high)
                                     : fmt::format("{} ({} to {})", decimal_text(one.value, 0),
                                                   decimal_text(one.low, 0), decimal_text(one.high, 0));
    };
    const Depth other = reference != nullptr ? reference->budgets.front().depth : Depth();
    const auto theirs = other.nodes == nodes ? other.elo.estimate : std::nullopt;
    return fmt::format(
        "Doubling the search to {} nodes gains {} rating points{}.", nodes, gain(elo),
        theirs ? fmt::format(", against {} in {}", gain(*theirs), reference->standing.name) : "");
}

/// Grades the leader against that of the reference game, if there is one.
void add_grade(const Comparison& comparison, std::size_t budget, const Contender* reference,
               const Leader& leader, GradedVerdict& verdict) {
    verdict.grade = grade_of(leader.wins);
    const auto theirs = reference != nullptr ? leader_of(reference->budgets[budget]) : std::nullopt;
    const Finding gap = theirs ? difference({leader.wins}, {theirs->wins}) : Finding();
    const int direction = !is_clear_among(gap, comparison.contenders.size() - 1) ? 0
                          : gap.estimate.value().value > 0                       ? 1
                                                                                 : -1;
    // An edge that may be no more than chess's own is not called unfair, unless the score alone shows it.
    if (theirs && direction <= 0 && verdict.grade == Grade::Unfair &&
        verdict.fairness != favouring(leader.color))
        verdict.grade = Grade::Edge;
    if (leader.wins.low > 0.5) verdict.favoured = leader.color;
    verdict.sentences.push_back(grade_sentence(verdict.grade, leader));
    if (!theirs) return;
    verdict.sentences.push_back(fmt::format(
        "That is {} {}, where {} wins {} of them.",
        std::array{"a smaller edge than in", "not clearly other than in",
                   "a larger edge than in"}[direction + 1],
        reference_name(*reference, reference->budgets[budget], comparison.contenders.front().budgets[budget]),
        name_of(theirs->color), percent_text(theirs->wins)));
}

GradedVerdict verdict_on_sides(const Comparison& comparison, std::size_t contender, std::size_t budget) {
    const Balance& balance = comparison.contenders[contender].budgets[budget];
    if (const auto winner = balance.forced_winner)
        return {{favouring(*winner),
                 {fmt::format("Unfair: it favours {}, who has a forced win.", name_of(*winner))}},
                Grade::Unfair,
                winner};
    if (!balance.shows_fairness)
        return {{Fairness::Undecided, {"These games cannot say whether it is fair."}}};
    const Finding& white = balance[Measure::WhiteScore];
    if (!white.estimate) return {{Fairness::Undecided, {fmt::format("No verdict: {}.", white.reason)}}};

    GradedVerdict verdict{{fairness_of(balance), {}}};
    const bool is_reference = comparison.contenders[contender].standing.is_reference;
    if (const auto leader = leader_of(balance)) {
        add_grade(comparison, budget, is_reference ? nullptr : comparison.reference(), *leader, verdict);
    } else {
        verdict.sentences.push_back(fmt::format("Neither side is ahead, as {}.", balance.edge.reason));
    }
    if (const auto& armies = balance.armies; armies && armies->white_army_score.estimate)
        verdict.sentences.push_back(armies_sentence(*armies, *armies->white_army_score.estimate));
    return verdict;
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

std::string reference_name(const Contender& reference, const Balance& shown, const Balance& beside) {
    return reference.standing.name +
           (shown.pace.nodes == beside.pace.nodes ? "" : " at " + shown.pace.text());
}

Verdict verdict_on(const Comparison& comparison, std::size_t contender, std::size_t budget) {
    GradedVerdict graded = graded_verdict_on(comparison, contender, budget);
    return {graded.fairness, std::move(graded.sentences)};
}

GradedVerdict graded_verdict_on(const Comparison& comparison, std::size_t contender, std::size_t budget) {
    const BudgetClaims& claims = comparison.claims[contender].budgets[budget];
    const Contender& own = comparison.contenders[contender];
    const Balance& balance = own.budgets[budget];
    GradedVerdict verdict = verdict_on_sides(comparison, contender, budget);
    verdict.headline = join(verdict.sentences, " ");
    if (const auto& white = balance[Measure::WhiteScore].estimate;
        white && balance.shows_fairness && !balance.forced_winner)
        verdict.sentences.push_back(score_sentence(balance, *white));
    if (const auto& draws = claims.draws_beyond_reference; draws && draws->finding.estimate) {
        verdict.sentences.push_back(drawishness(
            *draws->finding.estimate, draws->direction(),
            reference_name(*comparison.reference(), comparison.reference()->budgets[budget], balance)));
    }
    if (const auto& elo = balance.depth.elo.estimate)
        verdict.sentences.push_back(depth_sentence(
            *elo, balance.depth.nodes, own.standing.is_reference ? nullptr : comparison.reference()));
    return verdict;
}

Trend trend_of(const Claims& changes, Measure measure) {
    constexpr double kSlightShare = 0.08;
    return trend_of(changes[measure].finding, kSlightShare, changes[measure].is_clear());
}

std::string trend_sentence(const Comparison& comparison, std::size_t contender) {
    const auto& changes = comparison.claims[contender].trend;
    if (!changes) return "";
    const std::vector<Balance>& budgets = comparison.contenders[contender].budgets;
    const auto clause = [&](Measure measure, std::string_view subject) {
        const Trend trend = trend_of(*changes, measure);
        if (trend == Trend::Settled) return fmt::format("{} has settled", subject);
        if (trend == Trend::Unclear)
            return fmt::format("the games are too few to say whether {} has settled", subject);
        return fmt::format("{} is still {}", subject, name_of(trend));
    };
    return fmt::format("From {} to {}, {}, and {}.", budgets.front().pace.nodes, budgets.back().pace.text(),
                       clause(Measure::WhiteScore, "White's score"),
                       clause(Measure::DrawRate, "the share of draws"));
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
