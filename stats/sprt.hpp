#pragma once

#include "stats/elo.hpp"

namespace fairylab {

/// The sequential probability ratio test (SPRT) between two Elo differences, with 5% errors each way.
struct Sprt {
    enum class Scale : std::uint8_t { Normalised, Logistic };
    enum class Decision : std::uint8_t { Undecided, Lower, Upper };

    /// The bound on the log-likelihood ratio, ln(0.95 / 0.05).
    static constexpr double kBound = 2.9444389791664403;

    double lower = 0;
    double upper = 0;
    Scale scale = Scale::Normalised;

    /// The LLR of the likeliest distribution with the upper Elo to the likeliest with the lower.
    [[nodiscard]] double log_likelihood_ratio(Counts counts) const;
    [[nodiscard]] Decision decision(Counts counts) const;
};

}  // namespace fairylab
