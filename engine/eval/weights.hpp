#pragma once

#include <memory>
#include <vector>

#include "engine/eval/layout.hpp"
#include "engine/variant/variant.hpp"

namespace fairylab {

class Network;

/// A score of this many centipawns stands for odds of e to 1, in every variant. Tuning holds it
/// fixed, so the search's margins mean the same in all of them.
inline constexpr double kCentipawnsPerLogit = 200;

/// One weight, in centipawns. The game phase tapers between its two values.
struct Weight {
    static constexpr int kLimit = 10'000;

    int opening = 0;
    int ending = 0;

    bool operator==(const Weight&) const = default;
};

/// A value for every weight of a variant's linear evaluation, and perhaps a network that is added to it.
class Weights {
public:
    /// Every weight starts at zero.
    explicit Weights(VariantPtr variant)
        : variant_(std::move(variant)),
          layout_(std::make_shared<const Layout>(variant_->rules())),
          values_(layout_->size()) {}

    [[nodiscard]] const VariantPtr& variant() const { return variant_; }
    [[nodiscard]] const Layout& layout() const { return *layout_; }
    [[nodiscard]] const std::vector<Weight>& values() const { return values_; }

    /// Null if there is none.
    [[nodiscard]] const std::shared_ptr<const Network>& network() const { return network_; }
    /// The network must have been made for the same rules.
    [[nodiscard]] Weights with_network(std::shared_ptr<const Network> network) const {
        Weights other = *this;
        other.network_ = std::move(network);
        return other;
    }

    Weight& operator[](WeightId id) { return values_[index(id)]; }
    Weight operator[](WeightId id) const { return values_[index(id)]; }

private:
    VariantPtr variant_;
    std::shared_ptr<const Layout> layout_;
    std::vector<Weight> values_;
    std::shared_ptr<const Network> network_;
};

/// A best guess from the rules alone. It holds no figure for any named piece or game.
Weights prior_weights(const VariantPtr& variant);

/// The variant's prior, moved by what `parent` has learnt beyond its own. A piece that the parent lacks
/// learns from the one nearest to it in worth. A network is passed on if the board and its symmetries are the
/// same.
Weights inherited_weights(const VariantPtr& variant, const Weights& parent);

}  // namespace fairylab
