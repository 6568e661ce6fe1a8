#pragma once

#include <compare>
#include <string_view>
#include <vector>

#include "engine/types.hpp"

namespace fairylab {

/// How other pieces block or enable a move.
enum class Way : std::uint8_t {
    Free,       ///< nothing stops a leap, and the first piece stops a ride
    Lame,       ///< a leap that is blocked on its way, which runs straight and then diagonally
    Hop,        ///< a ride that begins behind exactly one piece
    Grasshop,   ///< to the square just behind the first piece
    BentLeft,   ///< one step to an empty square, then a ride 45 degrees to the left
    BentRight,  ///< as BentLeft, but to the right
};

/// One direction of travel, as White sees it. Black's is the same rotated by 180 degrees.
struct Step {
    static constexpr int kUnlimited = kMaxFiles - 1;

    int files = 0;
    int ranks = 0;
    int range = 1;  ///< 1 for a leap; more for a ride, which repeats it
    Way way = Way::Free;

    [[nodiscard]] bool slides() const { return range > 1; }
    [[nodiscard]] bool is_bent() const { return way == Way::BentLeft || way == Way::BentRight; }
    [[nodiscard]] bool is_to_neighbour() const { return files * files + ranks * ranks <= 2; }

    /// Whether it is an unblockable leap, or a slide along a queen's line.
    [[nodiscard]] bool is_plain() const { return way == Way::Free && (!slides() || is_to_neighbour()); }

    /// The same step with left and right exchanged.
    [[nodiscard]] Step mirrored() const;

    /// The step that a bent ride repeats after its bend.
    [[nodiscard]] Step after_bend() const;

    bool operator==(const Step&) const = default;
};

/// How a piece moves. Each list is sorted and has no repeats, so that two spellings compare equal.
struct Movement {
    std::vector<Step> quiet;
    std::vector<Step> captures;
    std::vector<Step> initial;  ///< further quiet moves, from the double-step region

    /// Whether any of its steps, of all three kinds, passes the test.
    [[nodiscard]] bool has(bool (*test)(Step)) const;

    bool operator==(const Movement&) const = default;
};

inline constexpr std::size_t kLongestBetza = 200;

/// Reads Betza notation. An unsupported feature is refused by name.
Movement parse_betza(std::string_view text);

}  // namespace fairylab
