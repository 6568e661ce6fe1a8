#pragma once

#include <compare>
#include <cstdint>
#include <limits>

#include "engine/board/outcome.hpp"

namespace fairylab {

/// The value of a position for the side to move, under perfect play: a draw, or a win or loss in so many
/// plies. Of two scores, that side prefers the greater.
struct ExactScore {
    static constexpr int kAtOnce = std::numeric_limits<std::int16_t>::max();
    /// Codes nearer to 0 than this decide nothing, which leaves the solver room to count in.
    static constexpr int kSlowest = kAtOnce / 2;

    static constexpr ExactScore of_code(int code) { return {static_cast<std::int16_t>(code)}; }
    static constexpr ExactScore win(int plies) { return of_code(kAtOnce - plies); }
    static constexpr ExactScore loss(int plies) { return of_code(plies - kAtOnce); }
    /// That of a position that is illegal, or in no table.
    static constexpr ExactScore unknown() { return of_code(-kAtOnce - 1); }
    /// That of a game which is over.
    static constexpr ExactScore of(Result result, Color side_to_move) {
        return of_code((half_points(result, side_to_move) - 1) * kAtOnce);
    }

    [[nodiscard]] constexpr bool is_known() const { return *this != unknown(); }
    [[nodiscard]] constexpr bool is_win() const { return code >= kSlowest; }
    [[nodiscard]] constexpr bool is_loss() const { return code <= -kSlowest && is_known(); }
    [[nodiscard]] constexpr bool is_decisive() const { return is_win() || is_loss(); }

    /// The length of a win or a loss. In moves, it counts those of the winner.
    [[nodiscard]] constexpr int plies() const { return kAtOnce - (code < 0 ? -code : code); }
    [[nodiscard]] constexpr int moves() const { return (plies() + is_win()) / 2; }

    /// What the move that led here is worth to its player.
    [[nodiscard]] constexpr ExactScore before() const {
        return is_win() ? loss(plies() + 1) : is_loss() ? win(plies() + 1) : *this;
    }
    /// The same result, with its length forgotten.
    [[nodiscard]] constexpr ExactScore at_once() const {
        return is_win() ? win(0) : is_loss() ? loss(0) : *this;
    }

    [[nodiscard]] constexpr Result result(Color side_to_move) const {
        return is_decisive() ? win_for(is_win() ? side_to_move : !side_to_move) : Result::Draw;
    }

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that it generates
    constexpr auto operator<=>(const ExactScore&) const = default;

    std::int16_t code = 0;
};

}  // namespace fairylab
