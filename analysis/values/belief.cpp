#include "analysis/values/belief.hpp"

#include <algorithm>

namespace fairylab {
namespace {

// How far one round may be expected to move the guess, as shares of it.
constexpr double kDoubtOfPiece = 0.25;
constexpr double kDoubtOfPieceInStage = 0.08;
constexpr double kDoubtOfScale = 0.4;

constexpr double kShareKeptEachRound = 0.7;
constexpr double kLeastLogits = 0.1;

}  // namespace

Belief::Belief(const Weights& weights) : types_(valued_types(weights.variant()->rules())) {
    for (const Stage stage : kStages) {
        logits_[stage].resize(weights.variant()->rules().pieces.size());
        for (const PieceType type : types_) {
            const Weight material = weights[weights.layout().pieces[type].material()];
            const double centipawns = std::lerp(material.ending, material.opening, kTypicalPhase[stage]);
            logits_[stage][index(type)] = std::max(centipawns / kCentipawnsPerLogit, kLeastLogits);
        }
    }
}

double Belief::size_of(PieceType type, Stage stage) const {
    const double largest = std::ranges::max(logits_[stage]);
    return std::max({logits_[stage][index(type)], largest / 12, kLeastLogits});
}

std::vector<Numbers> Belief::doubts() const {
    const std::size_t count = types_.size();
    std::vector<Numbers> covariance(kStages.size() * count, Numbers(kStages.size() * count));
    for (std::size_t row = 0; row < covariance.size(); ++row) {
        for (std::size_t column = 0; column < covariance.size(); ++column) {
            const auto shared = [&](double doubt, auto measure) {
                return doubt * doubt * measure(types_[row % count], kStages[row / count]) *
                       measure(types_[column % count], kStages[column / count]);
            };
            const auto size = [&](PieceType type, Stage stage) { return size_of(type, stage); };
            const auto value = [&](PieceType type, Stage stage) { return logits_[stage][index(type)]; };
            double& entry = covariance[row][column];
            if (row % count == column % count) entry += shared(kDoubtOfPiece, size);
            if (row / count == column / count) entry += shared(kDoubtOfScale, value);
            if (row == column) entry += shared(kDoubtOfPieceInStage, size);
        }
    }
    return covariance;
}

void Belief::average_in(const Belief& another, std::size_t others) {
    for (const Stage stage : kStages) {
        for (const PieceType type : types_) {
            double& logits = logits_[stage][index(type)];
            logits =
                std::lerp(logits, another.logits_[stage][index(type)], 1 / static_cast<double>(others + 1));
        }
    }
}

void Belief::learn(const ImbalanceExperiment& round) {
    for (Cell& cell : cells_) {
        cell.count *= kShareKeptEachRound;
        cell.total *= kShareKeptEachRound;
    }
    Numbers guess;
    for (const Stage stage : kStages) {
        for (Cell& cell : round.cells(stage)) {
            Numbers wide(guess.size());
            for (const PieceType type : types_) wide.push_back(cell.predictors[index(type)]);
            wide.resize(kStages.size() * types_.size());
            cell.predictors = std::move(wide);
            cells_.push_back(std::move(cell));
        }
        for (const PieceType type : types_) guess.push_back(logits_[stage][index(type)]);
    }
    // The doubts are centred on the latest guess and not the first, so the first one's pull dies away.
    const Numbers mode = posterior_mode(cells_, guess, doubts());
    for (std::size_t i = 0; i < mode.size(); ++i)
        logits_[kStages[i / types_.size()]][index(types_[i % types_.size()])] = mode[i];
}

}  // namespace fairylab
