#pragma once

namespace fairylab {

inline constexpr int kMaxPly = 128;

/// A win in n plies scores kWin - n, and a loss the negative of that.
inline constexpr int kWin = 32'000;
inline constexpr int kInfinity = kWin + 1;
inline constexpr int kNoScore = kWin + 2;

/// No evaluation goes beyond this.
inline constexpr int kLargestEvaluation = 30'000;

constexpr bool is_win(int score) {
    return score > kLargestEvaluation;
}
constexpr bool is_loss(int score) {
    return score < -kLargestEvaluation;
}
constexpr bool is_decisive(int score) {
    return is_win(score) || is_loss(score);
}

}  // namespace fairylab
