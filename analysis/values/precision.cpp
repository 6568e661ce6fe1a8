#include "analysis/values/precision.hpp"

#include <algorithm>
#include <limits>

#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// So many times the games should halve a width. If it stays above the share below, it has met a floor.
constexpr std::uint64_t kPatience = 4;
constexpr double kStalledShare = 0.85;

std::string width_text(double half_width, Unit unit) {
    if (half_width == kUnbounded) return "unbounded";
    return unit == Unit::Pawn ? fmt::format("±{:.3g} pawns", half_width)
                              : fmt::format("±{:.3g}%", 100 * half_width);
}

}  // namespace

Precision Precision::parse(const Rules& rules, std::string_view text) {
    if (!text.ends_with('%')) return {parse_number(text, 0.001, 100.0), Unit::Pawn};
    if (!units_of(rules)[Unit::StrongestOrthodox])
        refuse("a percentage is of the strongest orthodox piece, and this game has none; give it in pawns");
    return {parse_number(text.substr(0, text.size() - 1), 0.01, 100.0) / 100, Unit::StrongestOrthodox};
}

double StoppingRule::widest_half(const Values& values, bool waits_for_unknowns) const {
    std::vector<Finding> findings;
    for (const TradeAnswer& trade : values.trades) findings.push_back(trade.gain_in_pawns);
    // The unit is always exactly 1, and is only as well known as the others are against it.
    const bool judges_all = focus_.empty() || std::ranges::count(focus_, values.units[precision_.unit]) > 0;
    for (const PieceValue& piece : values.pieces) {
        if (values.trades.empty() && (judges_all || std::ranges::count(focus_, piece.type) > 0))
            findings.push_back(piece.worth[method_].overall[precision_.unit]);
    }
    double widest = -1;
    for (const Finding& finding : findings) {
        if (finding.estimate) widest = std::max(widest, finding.estimate->half_width());
        if (!finding.estimate && waits_for_unknowns) widest = kUnbounded;
    }
    return widest < 0 ? kUnbounded : widest;
}

std::optional<std::uint64_t> StoppingRule::next_look(const Values& values) {
    const std::uint64_t games = values.games[method_];
    // A value that is still unknown after a patient wait has its own reason, and holds up no other.
    const auto after_earlier = widths_.upper_bound(games / kPatience);
    const bool has_waited = after_earlier != widths_.begin();
    const double widest = widest_half(values, !has_waited);
    const bool stalled = has_waited && widest >= kStalledShare * std::prev(after_earlier)->second;
    widths_[games] = widest;
    shortfall_.clear();
    if (widest <= precision_.half_width) return std::nullopt;

    shortfall_ =
        fmt::format("after {} games the widest {} interval is {}, not {}", games, name_of(method_),
                    width_text(widest, precision_.unit), width_text(precision_.half_width, precision_.unit));
    if (stalled || games >= most_games_) {
        shortfall_ += stalled ? "; more games have stopped narrowing it" : "; a larger --games plays on";
        return std::nullopt;
    }
    const double growth = std::clamp(1.2 * std::pow(widest / precision_.half_width, 2), 1.5, 2.0);
    return std::min(most_games_,
                    2 * static_cast<std::uint64_t>(std::ceil(growth * static_cast<double>(games) / 2)));
}

}  // namespace fairylab
