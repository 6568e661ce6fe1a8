#include "tuner/network/fit.hpp"

#include <cmath>
#include <numbers>

#include <oneapi/tbb/parallel_for.h>

#include "tuner/network/float_network.hpp"

namespace fairylab {
namespace {

/// A batch is always cut into so many slices, whose gradients are added in order.
constexpr int kSlices = 4;

/// AdamW. An input's weights are the sum of its own and of those that it shares with the same thing in other
/// places: everywhere, on its rank, and on its file. So a rare input is not learnt from its few cases alone.
class Optimiser {
public:
    Optimiser(FloatNetwork& model, const Network* anchor)
        : model_(model), anchor_(Eigen::MatrixXf::Zero(model.weights.rows(), model.weights.cols())) {
        if (anchor != nullptr) {
            const Eigen::MatrixXf weights = FloatNetwork(model.inputs, 0, anchor, 0).weights;
            anchor_.topRows(weights.rows()) = weights;
        }
        int columns = 0;
        for (const InputBlock& block : model.inputs.blocks()) {
            const int files = block.layout == Places::Board ? model.inputs.files() : block.places;
            for (int first = block.first; first < block.first + block.size(); first += block.places) {
                groups_.push_back({first, block.places, files, columns});
                columns += groups_.back().columns();
            }
        }
        parts_ = mean_ = square_ = slopes_ = Eigen::ArrayXXf::Zero(model.weights.rows(), columns);
        for (const Group& group : groups_) {
            auto own = parts_.middleCols(group.own, group.places);
            own = (model.weights - anchor_).middleCols(group.first, group.places);
            parts_.col(group.everywhere()) = own.rowwise().mean();
            own.colwise() -= parts_.col(group.everywhere());
        }
        gradients_.resize(kSlices * model.weights.size());
    }

    /// `decay` is the share by which the weights shrink.
    void step(std::span<const SampleRun> batch, float rate, float decay) {
        tbb::parallel_for(
            0, kSlices,
            [&](std::size_t slice) {
                const std::size_t first = batch.size() * slice / kSlices;
                model_.loss(batch.subspan(first, batch.size() * (slice + 1) / kSlices - first),
                            gradient_of(slice).data());
            },
            tbb::static_partitioner());
        ++steps_;
        const auto corrected = static_cast<float>(rate * std::sqrt(1 - std::pow(kSquareMemory, steps_)) /
                                                  (1 - std::pow(kMeanMemory, steps_)));
        tbb::parallel_for(std::size_t{0}, groups_.size(),
                          [&](std::size_t i) { update(groups_[i], corrected, decay); });
    }

private:
    static constexpr float kMeanMemory = 0.9F;
    static constexpr float kSquareMemory = 0.995F;
    static constexpr float kLeastScale =
        0.003F;  ///< so that the noise of a rare input is not scaled up to full steps

    /// The inputs that differ only in their place, and the columns of their parts.
    struct Group {
        int first;
        int places;
        int files;
        int own;

        [[nodiscard]] bool has_lines() const { return files < places; }
        [[nodiscard]] int everywhere() const { return own + places; }
        [[nodiscard]] int on_file(int place) const { return everywhere() + 1 + place % files; }
        [[nodiscard]] int on_rank(int place) const { return everywhere() + 1 + files + place / files; }
        [[nodiscard]] int columns() const { return places + 1 + (has_lines() ? files + places / files : 0); }
    };

    Eigen::Map<Eigen::MatrixXf> gradient_of(std::size_t slice) {
        return {&gradients_[slice * model_.weights.size()], model_.weights.rows(), model_.weights.cols()};
    }

    void update(const Group& group, float rate, float decay) {
        // As one long column each, for which Eigen has its plainest loops.
        const auto flat = [&](auto& matrix, int first, int columns) {
            return Eigen::Map<Eigen::ArrayXf, Eigen::AlignedMax>(matrix.col(first).data(),
                                                                 matrix.rows() * columns);
        };
        const auto whole = [&](Eigen::ArrayXXf& matrix) { return flat(matrix, group.own, group.columns()); };
        whole(slopes_).setZero();
        for (int slice = 0; slice < kSlices; ++slice) {
            auto gradient = gradient_of(slice);
            flat(slopes_, group.own, group.places) += flat(gradient, group.first, group.places);
            flat(gradient, group.first, group.places).setZero();
        }
        for (int place = 0; place < group.places; ++place) {
            const auto slope = flat(slopes_, group.own + place, 1);
            flat(slopes_, group.everywhere(), 1) += slope;
            if (!group.has_lines()) continue;
            flat(slopes_, group.on_file(place), 1) += slope;
            flat(slopes_, group.on_rank(place), 1) += slope;
        }
        // The tiny term keeps an unused input's moments from sinking into denormal numbers, which are slow.
        constexpr float kTiny = 1e-15F;
        whole(mean_) = kMeanMemory * whole(mean_) + (1 - kMeanMemory) * whole(slopes_) + kTiny;
        whole(square_) =
            kSquareMemory * whole(square_) + (1 - kSquareMemory) * whole(slopes_).square() + kTiny;
        whole(parts_) =
            (1 - decay) * whole(parts_) - rate * whole(mean_) / (whole(square_).sqrt() + kLeastScale);
        for (int place = 0; place < group.places; ++place) {
            auto weights = flat(model_.weights, group.first + place, 1);
            weights = flat(anchor_, group.first + place, 1) + flat(parts_, group.own + place, 1) +
                      flat(parts_, group.everywhere(), 1);
            if (group.has_lines())
                weights += flat(parts_, group.on_file(place), 1) + flat(parts_, group.on_rank(place), 1);
        }
    }

    FloatNetwork& model_;
    Eigen::MatrixXf anchor_;
    std::vector<Group> groups_;
    Eigen::ArrayXXf parts_;
    Eigen::ArrayXXf slopes_;
    Eigen::ArrayXXf mean_;
    Eigen::ArrayXXf square_;
    LargeArray<float> gradients_;
    int steps_ = 0;
};

/// The share of the full rate: it rises at first, while Adam knows no scales, and then falls as a cosine.
double rate_at(double progress) {
    constexpr double kWarmUp = 0.03;
    return std::min(progress / kWarmUp, 1.0) * (1 + std::cos(std::numbers::pi * progress)) / 2;
}

}  // namespace

NetworkPtr fit_network(const NetworkInputs& inputs, const SampleFile& samples, const FitSettings& settings,
                       const Monitor& monitor) {
    // Few samples need many steps, while large batches keep the threads busy.
    const std::size_t batch_size = std::clamp<std::size_t>(samples.runs() / 400, 256, 2048);
    FloatNetwork model(inputs, settings.width, settings.start.get(), settings.seed);
    Optimiser optimiser(model, settings.anchor.get());
    Random random(settings.seed, 1);
    double epochs_done = 0;
    for (int epoch = 0; epoch < settings.epochs; ++epoch) {
        samples.stream(random, [&](std::span<const SampleRun> buffer) {
            const std::size_t batches = (buffer.size() + batch_size - 1) / batch_size;
            for (std::size_t i = 0; i < batches; ++i) {
                monitor.throw_if_stopped();
                const std::size_t first = buffer.size() * i / batches;
                const auto batch = buffer.subspan(first, buffer.size() * (i + 1) / batches - first);
                const double share = static_cast<double>(batch.size()) / static_cast<double>(samples.runs());
                const double rate = rate_at((epochs_done + share / 2) / settings.epochs);
                epochs_done += share;
                optimiser.step(batch, static_cast<float>(rate * settings.rate),
                               static_cast<float>(-std::expm1(-rate * settings.decay * share)));
            }
        });
    }
    return model.weights.allFinite() ? model.rounded() : nullptr;
}

double mean_loss(const NetworkInputs& inputs, const Network* network, const SampleFile& samples) {
    const FloatNetwork model(inputs, Network::kLeastWidth, network, 0);
    double total = 0;
    Random random(0);
    samples.stream(random, [&](std::span<const SampleRun> buffer) { total += model.loss(buffer, nullptr); });
    return total / static_cast<double>(samples.size());
}

}  // namespace fairylab
