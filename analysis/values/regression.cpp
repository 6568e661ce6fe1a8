#include "analysis/values/regression.hpp"

#include <algorithm>

#include "selfplay/formats/quiet.hpp"

namespace fairylab {
namespace {

/// Material that has stood for fewer plies may be the middle of an exchange.
constexpr int kPliesToSettle = 4;

/// Positions further from a capture or pawn move are shuffling, which would swamp the rest.
constexpr int kLongestShuffle = 20;

/// These are the side to move, and White's own edge, which would otherwise be credited to its pieces.
constexpr std::size_t kOtherPredictors = 2;

Finding regression_ratio(const Rules& rules, const LogisticFit& fit, PieceType piece, PieceType unit) {
    for (const PieceType type : {piece, unit}) {
        if (fit.evidence(index(type)) == Evidence::Enough) continue;
        return Finding::unknown(lack_of_evidence(
            fit.evidence(index(type)), rules.piece(type),
            fmt::format("the {} is too rare: the sides differ by it in {} usable games, and it takes {}",
                        rules.piece(type).name, fit.groups_with(index(type)), LogisticFit::kFewestGroups)));
    }
    return ratio_finding(rules, piece, unit, fit.ratio(index(piece), index(unit)));
}

}  // namespace

void ValueRegression::add_game(const LoggedGame& logged) {
    ++games_;
    const std::uint64_t group = logged.group();
    int plies_unchanged = kPliesToSettle;
    // Nothing that happens later in the game may decide whether a position counts: it would leak the result.
    logged.replay([&](const Game& game, Move move, const Ply& ply) {
        if (is_settled(game, move, ply) && plies_unchanged >= kPliesToSettle &&
            game.halfmove_clock() <= kLongestShuffle)
            add_position(group, game, logged.record.result);
        plies_unchanged = game.is_noisy(move) ? 0 : plies_unchanged + 1;
    });
}

void ValueRegression::add_position(std::uint64_t group, const Game& game, Result result) {
    ++positions_;
    Observation seen{{}, white_score(result)};
    seen.predictors.reserve(game.rules().pieces.size() + kOtherPredictors);
    for (const PieceType type : game.rules().types())
        seen.predictors.push_back(game.count(Color::White, type) - game.count(Color::Black, type));
    seen.predictors.push_back(sign(game.side_to_move()));
    seen.predictors.push_back(1);
    std::vector<Observation>& earlier = stages_[stage_at(game.phase())][group];
    // Material stands for many plies, so most positions repeat one of the last two.
    const auto recent = std::span(earlier).last(std::min<std::size_t>(earlier.size(), 2));
    const auto same = std::ranges::find_if(recent, [&](const Observation& other) {
        return other.predictors == seen.predictors && other.outcome == seen.outcome;
    });
    if (same != recent.end()) {
        ++same->count;
    } else {
        earlier.push_back(std::move(seen));
    }
}

Ruler ValueRegression::fit() const {
    if (games_ == 0)
        return [](auto...) { return Finding::unknown("there are no games from even starts to regress on"); };
    const std::size_t predictors = variant_->rules().pieces.size() + kOtherPredictors;
    // A side that is a queen down and plays on often has an attack, which would cheapen every large piece.
    const auto fit_to = [&](GroupedObservations data) {
        return LogisticFit(discount_sure_outcomes(std::move(data), predictors), predictors);
    };
    GroupedObservations all;
    std::vector<LogisticFit> by_stage;
    for (const GroupedObservations& stage : stages_) {
        by_stage.push_back(fit_to(stage));
        for (const auto& [group, observations] : stage)
            all[group].insert(all[group].end(), observations.begin(), observations.end());
    }
    return [variant = variant_, by_stage = std::move(by_stage), overall = fit_to(std::move(all))](
               PieceType piece, PieceType unit, std::optional<Stage> stage) {
        if (stage && stage != Stage::Opening && variant->rules().drops.captures_to_hand)
            return Finding::unknown(
                "captured pieces come back, so a game from the full array stays in its opening");
        return regression_ratio(variant->rules(), stage ? by_stage[index(*stage)] : overall, piece, unit);
    };
}

}  // namespace fairylab
