#include "analysis/values/calibration.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/eval/features.hpp"

namespace fairylab {
namespace {

/// These are late enough that the pieces are developed, and early enough that the trade still stands.
constexpr std::array<std::size_t, 3> kSampledPlies{9, 16, 25};
constexpr std::size_t kMostPositionsAStage = 1000;

constexpr int kLeastMaterial = 10;

std::optional<int> white_evaluation(FeatureReader& reader, const VariantPtr& variant, const Setup& setup) {
    try {
        return sign(setup.side_to_move) * reader.evaluate(Game(variant, setup));
    } catch (const InputError&) {
        return std::nullopt;  // the piece was shielding a king
    }
}

/// The weight whose taper passes nearest to a figure for each stage.
Weight tapered_through(const ByStage<double>& figures) {
    const auto mean = [](const ByStage<double>& all) {
        return std::reduce(all.begin(), all.end()) / kStages.size();
    };
    double products = 0;
    double squares = 0;
    for (const Stage stage : kStages) {
        const double offset = kTypicalPhase[stage] - mean(kTypicalPhase);
        products += offset * figures[stage];
        squares += offset * offset;
    }
    const auto at = [&](double phase) {
        const double line = mean(figures) + (phase - mean(kTypicalPhase)) * products / squares;
        return static_cast<int>(std::lround(std::clamp<double>(line, -Weight::kLimit, Weight::kLimit)));
    };
    return {at(1), at(0)};
}

}  // namespace

void Calibration::add_game(const GameRecord& game) {
    std::vector<std::string>& kept = positions_[game.stage.value()];
    for (const std::size_t ply : kSampledPlies) {
        if (ply < game.plies.size() && kept.size() < kMostPositionsAStage)
            kept.push_back(game.plies[ply].fen);
    }
}

Numbers Calibration::evaluated_worths(Stage stage) const {
    const VariantPtr& variant = weights_.variant();
    const auto reader = FeatureReader::create(weights_);
    // The material weight counts as one case, so that a piece that was never seen has a worth.
    Numbers totals = Belief(weights_).logits(stage);
    for (double& total : totals) total *= kCentipawnsPerLogit;
    Numbers counts(totals.size(), 1);
    for (const std::string& fen : positions_[stage]) {
        Setup setup = parse_fen(variant->rules(), fen);
        setup.en_passant.clear();
        setup.castling_partners.clear();
        const int whole = white_evaluation(*reader, variant, setup).value();
        for (Occupant& occupant : setup.cells) {
            const Piece piece = occupant.piece;
            if (piece == Piece::None || variant->rules().is_royal(type_of(piece))) continue;
            const Occupant taken = std::exchange(occupant, {});
            if (const auto without = white_evaluation(*reader, variant, setup)) {
                totals[index(type_of(piece))] += sign(color_of(piece)) * (whole - *without);
                ++counts[index(type_of(piece))];
            }
            occupant = taken;
        }
    }
    std::ranges::transform(totals, counts, totals.begin(), std::divides());
    return totals;
}

Weights Calibration::weights_for(const Belief& belief) const {
    const Game start(weights_.variant());
    const std::vector<PieceType> types = valued_types(start.rules());
    const auto army = [&](const Numbers& values) {
        double total = 0;
        for (const PieceType type : types)
            total +=
                values[index(type)] * (start.count(Color::White, type) + start.count(Color::Black, type));
        return total;
    };
    ByType<ByStage<double>> gaps{};
    for (const Stage stage : kStages) {
        const Numbers worths = evaluated_worths(stage);
        const Numbers& believed = belief.logits(stage);
        if (army(believed) <= 0 || army(worths) <= 0) continue;
        const double scale = army(worths) / army(believed);
        for (const PieceType type : types)
            gaps[type][stage] = scale * believed[index(type)] - worths[index(type)];
    }
    Weights shifted = weights_;
    for (const PieceType type : types) {
        Weight& material = shifted[shifted.layout().pieces[type].material()];
        const Weight shift = tapered_through(gaps[type]);
        for (const auto part : {&Weight::opening, &Weight::ending})
            material.*part = std::clamp(material.*part + shift.*part, kLeastMaterial, Weight::kLimit);
    }
    return shifted;
}

}  // namespace fairylab
