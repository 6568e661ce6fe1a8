#pragma once

#include <map>
#include <set>

#include "analysis/values/points.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "selfplay/openings/imbalance.hpp"
#include "stats/random_effects.hpp"

namespace fairylab {

struct ExperimentFit {
    Ruler ruler;

    /// A ratio over the whole game, for which `ruler` has a number, with each trade's part in its error.
    std::function<Effect(PieceType piece, PieceType unit)> effect;

    /// How far trades stray from the sum of their values: a standard deviation, as a share of a game's point.
    ByStage<Finding> lack_of_fit;

    PointsRuler points{};
    /// The same as `effect`, for points.
    std::function<Effect(PieceType piece)> points_effect{};
    /// What one point adds to the log-odds of a game from a full array.
    Finding logits_a_point{};
};

/// The results of games whose armies differed by design. The unit of evidence is the colour-swapped pair,
/// in which the first move cancels.
class ImbalanceExperiment {
public:
    explicit ImbalanceExperiment(VariantPtr variant) : variant_(std::move(variant)) {}

    /// The game must have a stage. It counts once its partner has come too.
    void add_game(const LoggedGame& logged);

    /// Adds the finished pairs of another.
    void add_games(const ImbalanceExperiment& other);

    [[nodiscard]] std::uint64_t games() const { return 2 * pairs_; }

    /// How many different trades were played, whatever their stages.
    [[nodiscard]] std::size_t imbalances() const { return clusters_.size(); }

    /// One cell for each trade, with its surplus as the predictors and its pairs' scores as the outcomes.
    [[nodiscard]] std::vector<Cell> cells(Stage stage) const;

    /// The pairs of one trade, scored for the army that has the surplus.
    [[nodiscard]] Cell cell(const Surplus& trade, Stage stage) const;

    [[nodiscard]] ExperimentFit fit() const;

private:
    struct HalfPair {
        Surplus surplus;
        Stage stage;
        double score;
    };

    VariantPtr variant_;
    std::map<std::pair<std::string, std::uint64_t>, HalfPair> waiting_;  ///< by run and pair
    std::set<std::uint64_t> clusters_;
    ByStage<std::map<Surplus, Cell>> cells_;  ///< by the greater of a surplus and its reverse
    std::uint64_t pairs_ = 0;
};

}  // namespace fairylab
