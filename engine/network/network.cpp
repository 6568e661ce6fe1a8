#include "engine/network/network.hpp"

#include <limits>
#include <numeric>

#include "support/error.hpp"
#include "support/random.hpp"

namespace fairylab {

Network::Network(NetworkInputs inputs, std::vector<std::int16_t> weights)
    : inputs_(std::move(inputs)),
      weights_(std::move(weights)),
      width_(static_cast<int>(weights_.size() / inputs_.size() * inputs_.views().size())) {
    if (weights_.size() % inputs_.size() != 0 || width_ < kLeastWidth || width_ > kMostWidth ||
        !std::has_single_bit(static_cast<unsigned>(width_)))
        refuse("its width must be a power of two from {} to {}", kLeastWidth, kMostWidth);
    if (const auto overflow = overflow_in(inputs_, weights_)) refuse("{}", *overflow);

    const std::size_t units = weights_.size() / inputs_.size();
    rows_.resize(inputs_.size() * width_ / Line::kLanes);
    std::size_t lane = 0;
    for (int input = 0; input < inputs_.size(); ++input) {
        for (const std::vector<Input>& view : inputs_.views()) {
            for (std::size_t unit = 0; unit < units; ++unit, ++lane)
                rows_[lane / Line::kLanes].lanes[lane % Line::kLanes] = weights_[view[input] * units + unit];
        }
    }
}

std::optional<std::string> Network::overflow_in(const NetworkInputs& inputs,
                                                std::span<const std::int16_t> weights) {
    const std::size_t units = weights.size() / inputs.size();
    const auto size_of = [&](int input, std::size_t unit) { return std::abs(weights[input * units + unit]); };
    std::vector<int> sizes;
    for (std::size_t unit = 0; unit < units; ++unit) {
        int most = 0;
        for (const InputBlock& block : inputs.blocks()) {
            sizes.clear();
            for (int offset = 0; offset < block.size(); ++offset)
                sizes.push_back(size_of(block.first + offset, unit));
            const auto last = sizes.begin() + std::min(block.most_active, block.size());
            std::ranges::nth_element(sizes, last, std::greater());
            most += std::reduce(sizes.begin(), last);
        }
        if (most > std::numeric_limits<std::int16_t>::max())
            return fmt::format("the weights of unit {} could overflow its sum", unit + 1);
    }
    for (int head = inputs[InputKind::Output].first; head < inputs.size(); ++head) {
        std::int64_t total = 0;
        for (const std::vector<Input>& view : inputs.views()) {
            for (std::size_t unit = 0; unit < units; ++unit) {
                if (size_of(view[head], unit) > kLargestOutputWeight)
                    return fmt::format("an output weight is beyond ±{}", kLargestOutputWeight);
                total += size_of(view[head], unit);
            }
        }
        if (total * kOne * kOne > std::numeric_limits<std::int32_t>::max())
            return "the output weights could overflow their sum";
    }
    return std::nullopt;
}

NetworkPtr random_network(const Rules& rules, int width, std::uint64_t seed) {
    constexpr int kLargest = 24;
    const NetworkInputs inputs(rules);
    std::vector<std::int16_t> weights(inputs.size() * width / inputs.views().size());
    Random random(seed);
    for (std::int16_t& weight : weights)
        weight = static_cast<std::int16_t>(static_cast<int>(random.below(2 * kLargest + 1)) - kLargest);
    return std::make_shared<const Network>(inputs, std::move(weights));
}

}  // namespace fairylab
