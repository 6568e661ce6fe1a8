#pragma once

#include "analysis/values/belief.hpp"
#include "selfplay/openings/arrays.hpp"

namespace fairylab {

/// Chooses the trades of an imbalance experiment, and how often to play each.
class Designer {
public:
    explicit Designer(const VariantPtr& variant);

    /// Chooses near-level trades in every stage, and shares `pairs` among them so as to narrow most the
    /// points of the pieces in `focus`, or of all pieces if it is empty.
    std::vector<Trial> design(const Belief& belief, std::span<const PieceType> focus, std::uint64_t pairs);

    /// The given trades in every stage that has room, and pawn odds as a scale. Refuses a trade that fits
    /// none.
    std::vector<Trial> design_for_trades(std::span<const Surplus> trades);

    /// Whether one army can be given this piece and not the other.
    bool can_place(PieceType type);

private:
    /// Returns nothing if no array can hold the trade.
    const std::optional<Trial>& trial_of(const Surplus& trade, Stage stage);
    std::vector<Surplus> candidates(const Belief& belief, std::span<const PieceType> focus, Stage stage,
                                    std::size_t level_trades);
    [[nodiscard]] std::vector<Numbers> contrasts(const Belief& belief, std::span<const PieceType> focus,
                                                 Stage stage) const;

    VariantPtr variant_;
    std::vector<PieceType> types_;
    ArrayMaker arrays_;
    std::vector<Surplus> trades_;                              ///< every trade of a few pieces
    ByStage<std::map<Surplus, std::optional<Trial>>> trials_;  ///< a cache for `trial_of`
};

}  // namespace fairylab
