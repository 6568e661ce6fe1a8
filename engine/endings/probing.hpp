#pragma once

#include "engine/board/game.hpp"
#include "engine/endings/exact_score.hpp"

namespace fairylab {

/// The tables that a player uses: all of so many men or fewer.
struct Probing {
    /// Tables of three men take a moment to solve, so every player can have them.
    static constexpr int kUsualMen = 3;
    static constexpr int kMostMen = 5;

    /// They come from the variant's own tablebase, unless another is given. A game that can have no tables
    /// gets none, and is refused if more than the usual are asked for.
    static Probing of(const Variant& variant, int men = kUsualMen,
                      const std::shared_ptr<Tablebase>& other = {});

    /// The result under perfect play, if the tables prove it under all the rules.
    [[nodiscard]] std::optional<Result> certain_result(const Game& game) const;

    /// The same with its length. It is unknown where that is empty.
    [[nodiscard]] ExactScore certain_score(const Game& game) const;

    int men = 0;
    std::shared_ptr<Tablebase> tablebase{};
};

}  // namespace fairylab
