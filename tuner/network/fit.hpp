#pragma once

#include "engine/network/network.hpp"
#include "support/monitor.hpp"
#include "tuner/network/samples.hpp"

namespace fairylab {

struct FitSettings {
    int width = Network::kLeastWidth;
    int epochs = 1;
    std::uint64_t seed = 0;
    NetworkPtr start{};   ///< null to begin afresh
    NetworkPtr anchor{};  ///< what the weights decay towards, in place of zero; it is no wider than `width`
    double rate = 0.003;
    double decay = 2;  ///< the weights shrink by e to this power in each epoch, at the full rate
};

/// Fits a network to what the linear evaluation misses, by AdamW. The result does not depend on the number of
/// threads. It is null if the fit diverged.
NetworkPtr fit_network(const NetworkInputs& inputs, const SampleFile& samples, const FitSettings& settings,
                       const Monitor& monitor);

/// The mean squared error of the expected score, with that network or with none.
double mean_loss(const NetworkInputs& inputs, const Network* network, const SampleFile& samples);

}  // namespace fairylab
