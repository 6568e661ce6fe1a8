#pragma once

#include <set>
#include <span>

#include "analysis/values/regression.hpp"
#include "analysis/values/trade.hpp"
#include "stats/trend.hpp"

namespace fairylab {

enum class Method : std::uint8_t { Regression, Imbalance };
inline constexpr std::array kMethods{Method::Regression, Method::Imbalance};

template <class Value>
using ByMethod = EnumArray<Method, Value, kMethods.size()>;

constexpr std::string_view name_of(Method method) {
    return std::array{"regression", "imbalance"}[index(method)];
}

struct PieceValue {
    PieceType type;
    ByMethod<Worth> worth;
    std::optional<Effect> in_experiment{};  ///< its ratio to the finest unit, for comparing budgets
    std::optional<Effect> points_in_experiment{};
};

/// What one set of games says about the pieces.
struct Values {
    VariantPtr variant;
    std::set<std::uint64_t> nodes;
    std::set<std::string> paces;
    ByMethod<std::uint64_t> games{};
    std::uint64_t positions = 0;  ///< how many positions the regression used
    std::size_t imbalances = 0;
    Units units;
    std::vector<PieceValue> pieces;  ///< the most valuable is first
    ByStage<Finding> lack_of_fit;
    std::vector<TradeAnswer> trades;
    std::vector<std::string> warnings;
    std::string reason{};  ///< if there are no pieces, the sentence that says why values mean nothing here
    PointScale scale{};
    std::size_t engines = 1;   ///< whose luck the quoted intervals hold
    Finding logits_a_point{};  ///< in a game from a full array
    std::vector<std::string>
        cross_check{};  ///< sentences on where the methods disagree, or cannot be compared

    /// The method whose points are the answer: the experiment, unless there was none.
    [[nodiscard]] Method quoted() const {
        return games[Method::Imbalance] > 0 ? Method::Imbalance : Method::Regression;
    }

    /// Such as "125, 500 and 2000 nodes a move".
    [[nodiscard]] std::string pace_text() const;

    /// The value to quote.
    [[nodiscard]] const Finding& points(PieceType type) const { return of(type).worth[quoted()].points; }

    [[nodiscard]] const PieceValue& of(PieceType type) const;

    /// The strongest of the units that the game has, in which comparisons are sharpest.
    [[nodiscard]] Unit finest_unit() const;
};

/// Sorts games between the two methods, and puts their answers side by side.
class ValueEstimator {
public:
    explicit ValueEstimator(const VariantPtr& variant);

    /// Says that games of several engines and budgets are meant to be pooled, which then gets no warning.
    void expect_a_mixture() { expects_mixture_ = true; }

    void add_game(const LoggedGame& logged);

    /// Drops one method's games.
    void forget(Method method);

    [[nodiscard]] Values values(std::span<const Surplus> trades = {}) const;

private:
    /// The games of one set of weights.
    struct EngineGames {
        ValueRegression regression;
        ImbalanceExperiment experiment;
    };

    EngineGames& games_of(const RunPtr& run);
    void warn_of_sources(Values& values) const;
    void add_luck_of_engines(Values& values, Method method) const;

    VariantPtr variant_;
    Units units_;
    bool expects_mixture_ = false;
    std::map<RunPtr, std::string> weights_of_runs_;
    std::map<std::string, EngineGames> engines_;  ///< by their weights
    ByMethod<std::set<RunPtr>> runs_;
};

/// The logs must all be of one variant. `trades` are as `parse_trade` reads them.
Values values_from_logs(std::span<const Path> logs, Monitor& monitor,
                        std::span<const std::string> trades = {}, bool expects_mixture = false);

/// How a piece's value against the finest unit changed from the lowest budget to the highest.
struct ValueChange {
    PieceType type;
    ByMethod<Finding> change;
};

/// The same for its points.
struct PointsChange {
    Finding change;
    Trend trend = Trend::Unclear;
};

/// The answers at one search budget or more.
struct Valuation {
    /// The budgets must be in rising order, and their games independent.
    explicit Valuation(std::vector<Values> of_budgets);

    /// The values at the highest budget, whose warnings include those of the comparison.
    [[nodiscard]] const Values& main() const { return budgets.back(); }

    std::vector<Values> budgets;
    std::vector<ValueChange> changes;
    std::uint64_t calibration_games = 0;  ///< games played only to calibrate the weights
    ByType<PointsChange> points_changes{};

    /// If one answer pools a ladder of budgets, each one's own. The points' changes are then from the lowest
    /// to the rest together.
    std::vector<Values> rungs{};
};

/// The answer of a ladder, from all its games, those of each rung, and those of all but the lowest.
Valuation pooled_valuation(Values all, std::vector<Values> rungs, const Values& higher);

/// The answer for a game in which piece values mean nothing, which takes no games. Empty for any other.
std::optional<Valuation> empty_valuation(const VariantPtr& variant);

}  // namespace fairylab
