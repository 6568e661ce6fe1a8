#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

#include "engine/board/position.hpp"

namespace fairylab {

/// The men of an ending. Where checks are counted, those that are left belong to it too, as they never come
/// back.
struct Material {
    void add(Piece piece);
    void remove(Piece piece);

    [[nodiscard]] int count(Piece piece) const;
    [[nodiscard]] int count() const { return static_cast<int>(men.size()); }
    [[nodiscard]] Material with_colors_swapped() const;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison that it generates
    std::strong_ordering operator<=>(const Material&) const = default;

    std::vector<Piece> men;  ///< sorted
    ByColor<int> checks_left{};
};

template <class Bits>
Material material_of(const Position<Bits>& position) {
    Material material;
    for (const Square square : position.all_pieces()) material.add(position.at(square));
    for (const Color color : kColors) material.checks_left[color] = position.state().checks_left[color];
    return material;
}

/// One side's men, the royal ones first and then the strongest.
std::vector<PieceType> army_of(const Rules& rules, const Material& material, Color color);

/// Such as "KQ:KR", with White's men first.
std::string material_text(const Rules& rules, const Material& material);

/// Reads the same, in either case. Any checks are those of the starting array.
Material parse_material(const Rules& rules, std::string_view text);

/// The least of its starting men that the side can play on with. It is usually the king.
Material bare_army(const Rules& rules, Color color);

}  // namespace fairylab
