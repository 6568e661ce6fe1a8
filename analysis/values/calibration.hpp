#pragma once

#include "analysis/values/belief.hpp"

namespace fairylab {

/// Brings an engine's idea of the pieces into line with what games have shown, so that it stops trading by
/// the values that it started with.
class Calibration {
public:
    explicit Calibration(Weights weights) : weights_(std::move(weights)) {}

    /// Keeps a few early positions of a game that has a stage.
    void add_game(const GameRecord& game);

    /// Each material weight, shifted by the gap between the believed value and the piece's whole worth in
    /// the evaluation. The army's total stays, so the other terms keep their proportion to it.
    [[nodiscard]] Weights weights_for(const Belief& belief) const;

private:
    /// For each type, the mean fall in the evaluation when one is taken off the board.
    [[nodiscard]] Numbers evaluated_worths(Stage stage) const;

    Weights weights_;
    ByStage<std::vector<std::string>> positions_;
};

}  // namespace fairylab
