#pragma once

#include "analysis/values/points.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "stats/logistic.hpp"

namespace fairylab {

struct RegressionRulers {
    Ruler units;
    PointsRuler points;
};

/// Regresses results on the material differences that arose in play, with errors by game.
class ValueRegression {
public:
    explicit ValueRegression(VariantPtr variant) : variant_(std::move(variant)) {}

    void add_game(const LoggedGame& logged);
    void add_games(const ValueRegression& other);

    [[nodiscard]] std::uint64_t games() const { return games_; }
    [[nodiscard]] std::uint64_t positions() const { return positions_; }
    [[nodiscard]] RegressionRulers rulers() const;
    [[nodiscard]] Ruler fit() const { return rulers().units; }

private:
    void add_position(std::uint64_t group, const Game& game, Result result);

    VariantPtr variant_;
    std::uint64_t games_ = 0;
    std::uint64_t positions_ = 0;
    ByStage<GroupedObservations> stages_;
};

}  // namespace fairylab
