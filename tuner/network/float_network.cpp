#include "tuner/network/float_network.hpp"

#include <cmath>

namespace fairylab {
namespace {

using IntegerWeights = Eigen::Matrix<std::int16_t, Eigen::Dynamic, Eigen::Dynamic>;

}  // namespace

FloatNetwork::FloatNetwork(NetworkInputs of_inputs, int width, const Network* start, std::uint64_t seed)
    : inputs(std::move(of_inputs)),
      storage(std::max(width, start != nullptr ? start->width() : 0) / inputs.views().size() * inputs.size()),
      weights(storage.data(), std::ssize(storage) / inputs.size(), inputs.size()) {
    constexpr double kSpread = 0.05;
    constexpr float kBias = 0.3F;
    const int views = static_cast<int>(inputs.views().size());
    const int old_units = start != nullptr ? start->width() / views : 0;
    const InputBlock& heads = inputs[InputKind::Output];
    Random random(seed);
    for (float& weight : storage) weight = static_cast<float>(kSpread * (2 * random.fraction() - 1));
    // Every position has one of these inputs, so they serve as the bias.
    weights.middleCols(inputs[InputKind::Turn].first, inputs[InputKind::Turn].size()).array() += kBias;
    weights.rightCols(heads.size()).setZero();

    constexpr int kStrip = Tile::RowsAtCompileTime;
    constexpr int kStrips = Tile::ColsAtCompileTime;
    const auto units = static_cast<int>(weights.rows());
    tiles_.resize(views * units / Network::kLeastWidth, std::vector<TileOffsets>(inputs.size()));
    for (int lane = 0; lane < views * units; lane += kStrip) {
        for (int input = 0; input < inputs.size(); ++input)
            tiles_[lane / kStrip / kStrips][input][lane / kStrip % kStrips] =
                inputs.views()[lane / units][input] * units + lane % units;
    }
    if (start == nullptr) return;
    weights.topRows(old_units) =
        Eigen::Map<const IntegerWeights>(start->weights().data(), old_units, inputs.size()).cast<float>() /
        Network::kOne;
    weights.rightCols(heads.size()) *= float{Network::kOne} / Network::kPerLogit;
}

[[gnu::flatten]] double FloatNetwork::loss(std::span<const SampleRun> runs, float* gradient) const {
    constexpr std::size_t kFetchedAhead = 2;
    Units common;
    Units common_slopes;
    double total = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const std::uint16_t* coming = runs[std::min(i + kFetchedAhead, runs.size() - 1)].words();
        for (const int words : {0, 32, 64, 96, 128}) prefetch_memory(coming + words);
        const SampleRun run = runs[i];
        for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
            common[tile] = sum_tiles(weights.data(), tiles_[tile].data(), run.common_inputs());
            common_slopes[tile].setZero();
        }
        for (NetworkSample sample = run.first(); sample != run.past_last(); sample = sample.next())
            total += loss_of(sample, common, gradient, common_slopes);
        for (std::size_t tile = 0; tile < tiles_.size() && gradient != nullptr; ++tile)
            add_to_tiles(common_slopes[tile], gradient, tiles_[tile].data(), run.common_inputs());
    }
    return total;
}

float FloatNetwork::loss_of(NetworkSample sample, const Units& common, float* gradient,
                            Units& common_slopes) const {
    Units hidden;
    Units outputs;
    const Input head = sample.head();
    float logit = sample.linear_logit();
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        hidden[tile] =
            (common[tile] + sum_tiles(weights.data(), tiles_[tile].data(), sample.inputs())).max(0).min(1);
        outputs[tile] = sum_tiles(weights.data(), tiles_[tile].data(), {&head, 1});
        logit += (hidden[tile].square() * outputs[tile]).sum();
    }
    const float predicted = 1 / (1 + std::exp(-logit));
    const float error = predicted - sample.target();
    const float slope = 2 * error * predicted * (1 - predicted);
    for (std::size_t tile = 0; tile < tiles_.size() && gradient != nullptr; ++tile) {
        add_to_tiles(slope * hidden[tile].square(), gradient, tiles_[tile].data(), {&head, 1});
        // Taking away the floor gives 0 for a unit that is clipped at 1.
        const Tile slopes = 2 * slope * (hidden[tile] - hidden[tile].floor()) * outputs[tile];
        add_to_tiles(slopes, gradient, tiles_[tile].data(), sample.inputs());
        common_slopes[tile] += slopes;
    }
    return error * error;
}

NetworkPtr FloatNetwork::rounded() const {
    constexpr float kCut = 0.9F;
    const int heads = inputs[InputKind::Output].size();
    Eigen::ArrayXXf scaled = weights.array() * Network::kOne;
    scaled.rightCols(heads) = (weights.rightCols(heads).array() * Network::kPerLogit)
                                  .min(Network::kLargestOutputWeight)
                                  .max(-Network::kLargestOutputWeight);
    std::vector<std::int16_t> whole(weights.size());
    for (float limit = std::min<float>(scaled.abs().maxCoeff(), INT16_MAX);; limit *= kCut) {
        Eigen::Map<IntegerWeights>(whole.data(), weights.rows(), weights.cols()) =
            scaled.min(limit).max(-limit).round().cast<std::int16_t>();
        if (!Network::overflow_in(inputs, whole))
            return std::make_shared<const Network>(inputs, std::move(whole));
    }
}

}  // namespace fairylab
