#include "analysis/endings/move_limit.hpp"

#include <algorithm>

namespace fairylab {
namespace {

std::uint64_t decided_in(const EndingTable& table) {
    const Census& white = table.census(Color::White);
    const Census& black = table.census(Color::Black);
    return white.wins + white.losses + black.wins + black.losses;
}

}  // namespace

LimitJudge::LimitJudge(Tablebase& tablebase, Monitor& monitor)
    : tablebase_(tablebase), monitor_(monitor), limit_(2 * tablebase.endings().rules().move_limit) {}

TablePtr LimitJudge::solve_to_progress(const Material& material, const TableMap& after_progress,
                                       int most_plies) {
    return tablebase_.solve({.endings = tablebase_.endings(),
                             .material = material,
                             .lookup = [&](const Material& next) { return after_progress.at(next); },
                             .ends_at_progress = true,
                             .most_plies = most_plies},
                            monitor_);
}

int LimitJudge::enough_plies(const Material& material) {
    if (enough_.contains(material)) return enough_[material];
    const int longest_win = tablebase_.table(material, monitor_)->longest();
    if (longest_win <= limit_) return longest_win;
    int plies = 0;
    TableMap unlimited{{material, tablebase_.table(material, monitor_)}};
    for (const Material& next : tablebase_.endings().successors(material)) {
        plies = std::max(plies, enough_plies(next));
        unlimited[next] = tablebase_.table(next, monitor_);
    }
    const auto make = [&] { return solve_to_progress(material, unlimited, ExactScore::kSlowest); };
    plies = std::max(plies, tablebase_.kept(material, "progress", make, monitor_)->longest());
    return enough_[material] = std::min(plies, longest_win);
}

TablePtr LimitJudge::within_limit(const Material& material) {
    if (limited_.contains(material)) return limited_[material];
    // A counted check leads to another table while the clock runs on, so there the lengths do matter.
    if (enough_plies(material) <= limit_ && !tablebase_.endings().rules().check_counting)
        return tablebase_.table(material, monitor_);
    return limited_[material] = tablebase_.kept(
               material, "limit", [&] { return solve_within_limit(material); }, monitor_);
}

/// Where a pawn's move sets the clock back, each pass finds the wins that need one more such move.
TablePtr LimitJudge::solve_within_limit(const Material& material) {
    const EndingRules& endings = tablebase_.endings();
    TableMap known;
    for (const Material& next : endings.successors(material)) known[next] = within_limit(next);
    const auto makes_progress = [&](Piece piece) {
        return endings.rules().piece(type_of(piece)).is_in(endings.rules().progress_pieces[color_of(piece)]);
    };
    if (std::ranges::none_of(material.men, makes_progress)) return solve_to_progress(material, known, limit_);
    const PositionIndex positions(endings, material);
    TablePtr& own = known[material];
    own = std::make_shared<const EndingTable>(positions, std::vector<ExactScore>(2 * positions.size()));
    for (std::uint64_t before = 0;; before = decided_in(*own)) {
        own = solve_to_progress(material, known, limit_);
        if (decided_in(*own) == before) return own;
    }
}

}  // namespace fairylab
