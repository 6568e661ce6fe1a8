#include "tuner/texel/penalty.hpp"

#include <vector>

namespace fairylab {
namespace {

/// Collects terms of the form (combination of weights / spread)^2.
class Squares {
public:
    using Combination = std::vector<std::pair<int, double>>;

    void add(const Combination& combination, double spread) {
        for (const auto& [row, a] : combination) {
            for (const auto& [column, b] : combination)
                entries_.emplace_back(row, column, a * b / (spread * spread));
        }
    }

    [[nodiscard]] Eigen::SparseMatrix<double> matrix(Eigen::Index size) const {
        Eigen::SparseMatrix<double> sum(size, size);
        sum.setFromTriplets(entries_.begin(), entries_.end());
        return sum;
    }

private:
    std::vector<Eigen::Triplet<double>> entries_;
};

void add_term(const TermInfo& info, int phase, Squares& squares) {
    using Smooth = TermShape::Smooth;
    constexpr double kNeighbourShare = 0.4;
    constexpr double kMeanSpread = 0.3;
    const double spread = info.shape.spread;
    const auto place = [&](int row, int column) { return 2 * index(info.term(row, column)) + phase; };
    Squares::Combination mean;
    for (int row = 0; row < info.rows; ++row) {
        for (int column = 0; column < info.term.columns; ++column) {
            const int here = place(row, column);
            squares.add({{here, 1}}, info.shape.smooth == Smooth::No ? spread : 2 * spread);
            if (phase == 1) squares.add({{here, 1}, {here - 1, -1}}, 1.5 * spread);
            if (info.shape.smooth != Smooth::No && column > 0)
                squares.add({{here, 1}, {place(row, column - 1), -1}}, kNeighbourShare * spread);
            if (info.shape.smooth == Smooth::BothWays && row > 0)
                squares.add({{here, 1}, {place(row - 1, column), -1}}, kNeighbourShare * spread);
            mean.emplace_back(here, 1.0 / info.size());
        }
    }
    if (info.shape.centred) squares.add(mean, kMeanSpread);
}

}  // namespace

Eigen::SparseMatrix<double> penalty_matrix(const Layout& layout) {
    Squares squares;
    for (const TermInfo& info : layout.terms) {
        for (const int phase : {0, 1}) add_term(info, phase, squares);
    }
    return squares.matrix(static_cast<Eigen::Index>(2 * layout.size()));
}

}  // namespace fairylab
