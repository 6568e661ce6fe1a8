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

std::vector<Finding> StoppingRule::judged(const Values& values) const {
    std::vector<Finding> findings;
    for (const TradeAnswer& trade : values.trades) findings.push_back(trade.gain_in_pawns);
    // The unit is always exactly 1, and is only as well known as the others are against it.
    const bool judges_all = focus_.empty() || std::ranges::count(focus_, values.units[precision_.unit]) > 0;
    for (const PieceValue& piece : values.pieces) {
        if (values.trades.empty() && (judges_all || std::ranges::count(focus_, piece.type) > 0))
            findings.push_back(piece.worth[method_].overall[precision_.unit]);
    }
    return findings;
}

std::optional<std::uint64_t> StoppingRule::next_look(const Values& values) {
    const std::uint64_t games = values.games[method_];
    double widest = 0;
    std::string unknown;
    for (const Finding& finding : judged(values)) {
        if (finding.estimate) widest = std::max(widest, finding.estimate->half_width());
        if (!finding.estimate) unknown = finding.reason;
    }
    const bool too_wide = widest > precision_.half_width;
    shortfall_.clear();
    if (!too_wide && unknown.empty()) return std::nullopt;
    shortfall_ = too_wide ? fmt::format("after {} games the widest {} interval is {}, not {}", games,
                                        name_of(method_), width_text(widest, precision_.unit),
                                        width_text(precision_.half_width, precision_.unit))
                          : fmt::format("after {} games a value by {} still has no interval, as {}", games,
                                        name_of(method_), unknown);

    // An unknown value is waited for only so long; it may never come.
    const auto after_earlier = widths_.upper_bound(games / kPatience);
    const bool gives_up = after_earlier != widths_.begin() &&
                          (!too_wide || widest >= kStalledShare * std::prev(after_earlier)->second);
    widths_[games] = unknown.empty() ? widest : kUnbounded;
    if (gives_up || games >= most_games_) {
        shortfall_ += gives_up ? "; more games have stopped helping" : "; more games would narrow it";
        return std::nullopt;
    }
    const double growth =
        unknown.empty() ? std::clamp(1.2 * std::pow(widest / precision_.half_width, 2), 1.5, 2.0) : 2;
    return std::min(most_games_,
                    2 * static_cast<std::uint64_t>(std::ceil(growth * static_cast<double>(games) / 2)));
}

}  // namespace fairylab
