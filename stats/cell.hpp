#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

namespace fairylab {

/// The independent outcomes, each from 0 to 1, of one setting of an experiment.
struct Cell {
    std::uint64_t cluster = 0;  ///< cells of different fits that share this number may have correlated errors
    std::vector<double> predictors;
    double count = 0;
    double total = 0;
    double squares = 0;

    void add(double outcome) {
        ++count;
        total += outcome;
        squares += outcome * outcome;
    }
    [[nodiscard]] double mean() const { return total / count; }
};

inline double logistic(double logit) {
    return 1 / (1 + std::exp(-logit));
}

}  // namespace fairylab
