#pragma once

#include "analysis/values/experiment.hpp"
#include "engine/eval/weights.hpp"
#include "stats/planning.hpp"

namespace fairylab {

/// The share of the non-pawns that a stage's starts typically have.
inline constexpr ByStage<double> kTypicalPhase{{0.9, 0.5, 0.2}};

/// A working guess at the values, in logits. It steers the engine and the choice of trades, and is never
/// reported.
class Belief {
public:
    /// Starts from the material weights.
    explicit Belief(const Weights& weights);

    /// Earlier rounds count for less, as they were played with worse values.
    void learn(const ImbalanceExperiment& round);

    /// Becomes the mean of `others` guesses, which it has stood for so far, and one more.
    void average_in(const Belief& another, std::size_t others);

    /// The value of each type of the rules, which is zero for the king.
    [[nodiscard]] const Numbers& logits(Stage stage) const { return logits_[stage]; }

    /// A piece's value in logits, with a floor so that relative errors stay meaningful.
    [[nodiscard]] double size_of(PieceType type, Stage stage) const;

private:
    [[nodiscard]] std::vector<Numbers> doubts() const;

    std::vector<PieceType> types_;
    ByStage<Numbers> logits_;
    std::vector<Cell> cells_;  ///< from all rounds, with a predictor for each stage and type
};

}  // namespace fairylab
