#pragma once

#include "engine/board/fen.hpp"
#include "engine/variant/variant.hpp"

namespace fairylab {

/// How Black's starting array relates to White's.
enum class Facing : std::uint8_t {
    Mirrored,  ///< on the same files, as in chess
    Turned,    ///< rotated by 180 degrees, as in shogi
};

Coord opposite(const Rules& rules, Coord at, Facing facing);

/// The same piece of the other colour.
Occupant counterpart(Occupant occupant);

/// Whether every piece has its counterpart on the opposite square.
bool is_symmetric(const Rules& rules, const Setup& setup, Facing facing);

/// Returns Mirrored, unless the array is symmetric only when turned.
Facing facing_of(const Rules& rules, const Setup& setup);

/// Whether the sides differ in nothing but who moves first.
bool has_equal_armies(const Rules& rules);

/// Whether either side could play with the other's pieces: they have the same rules, and a king each or none.
bool has_exchangeable_armies(const Rules& rules);

/// Whether every position plays as the one that faces it in that way, with the colours swapped. Castling
/// rights are left aside.
bool has_alike_sides(const Rules& rules, Facing facing);

/// The same for the one with left and right exchanged.
bool has_alike_wings(const Rules& rules);

/// The starting FEN with the other side to move, which is the game with the colours swapped. Empty if that
/// position is illegal or the game is already over.
std::optional<std::string> swapped_start(const VariantPtr& variant);

/// The same, but only where the armies differ, so that it tells an army's lead from the first move's.
inline std::optional<std::string> start_for_other_army(const VariantPtr& variant) {
    return has_equal_armies(variant->rules()) ? std::nullopt : swapped_start(variant);
}

}  // namespace fairylab
