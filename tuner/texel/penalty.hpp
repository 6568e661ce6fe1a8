#pragma once

#include <Eigen/SparseCore>

#include "engine/eval/layout.hpp"

namespace fairylab {

/// The precision matrix of a Gaussian belief about how weights differ from their prior: not by much,
/// alike in opening and ending, smoothly along curves and across the board, and with the mean of each
/// piece's tables left to its material.
Eigen::SparseMatrix<double> penalty_matrix(const Layout& layout);

}  // namespace fairylab
