#pragma once

#include "engine/variant/variant.hpp"
#include "selfplay/openings/imbalance.hpp"
#include "support/random.hpp"

namespace fairylab {

/// Makes starting arrays whose armies differ by design. Non-pawns that are free to roam are shuffled along
/// their ranks, nobody may castle, and the walls stay. Where the game allows it, no capture is available and
/// no two colourbound twins share a colour.
class ArrayMaker {
public:
    explicit ArrayMaker(VariantPtr variant);

    /// Two FENs of one shuffle, by the colour of the army that has `surplus`. The later the stage, the more
    /// of the pieces that both armies have are left out. Empty if no legal array was found.
    [[nodiscard]] std::optional<ByColor<std::string>> uneven(const Surplus& surplus, Stage stage,
                                                             Random& random) const;

    /// A full array in which both armies have the `guests`, in place of other non-pawns.
    [[nodiscard]] std::optional<std::string> even(const Surplus& guests, Random& random) const;

    /// Whether `uneven` finds arrays easily enough to be relied on.
    [[nodiscard]] bool can_make(const Surplus& surplus, Stage stage) const;

private:
    /// A square as its owner sees it, and what each army has there.
    struct Slot {
        Coord at;
        bool for_pawn = false;
        std::array<PieceType, 2> types{PieceType::None, PieceType::None};
        PieceType native = PieceType::None;  ///< what the game's own array has there
        bool is_reserved = false;            ///< no other type may be put there
    };
    struct Slots : std::vector<Slot> {
        Color model = Color::White;  ///< whose array both armies follow
    };

    template <class Draw>
    std::optional<ByColor<std::string>> best_of(int attempts, Draw draw) const;
    std::optional<Slots> draw(const Surplus& surplus, Stage stage, Random& random) const;
    [[nodiscard]] bool is_shared(const Slot& slot) const;
    bool add_piece(Slots& slots, int army, PieceType type) const;
    void thin(Slots& slots, bool pawns, int most_worth) const;
    [[nodiscard]] int worth_of(const Slots& slots, bool pawns) const;
    [[nodiscard]] int clashes(const Slots& slots) const;
    [[nodiscard]] Slots home_of(Color color) const;
    [[nodiscard]] std::optional<Setup> setup_of(const Slots& slots, int white_army) const;

    VariantPtr variant_;
    std::optional<PieceType> pawn_;
    ByColor<Slots> homes_;
    ByType<int> worths_{};
    ByType<bool> colorbound_{};
    ByType<bool> confined_{};     ///< kept to a region, and so to its own slots
    ByType<Occupant> origins_{};  ///< what a piece of the type counts as promoted from
    Setup start_;
};

}  // namespace fairylab
