#pragma once

#include "engine/board/bitboard.hpp"
#include "engine/variant/rules.hpp"

namespace fairylab {

/// What a slide or a hop reaches along one line, by the mover's place on it and by the squares that are
/// occupied.
std::vector<std::uint16_t> line_table(const Rules& rules, Way way);

/// Rook and bishop attacks. Looking up one line at a time keeps the tables in the first-level
/// cache at either width, where a table for the whole rook would take 171 MB on 12x10.
template <class Bits>
class Sliders {
public:
    explicit Sliders(const Rules& rules);

    [[nodiscard]] Bits straight(Square from, Bits occupied) const {
        return along(lines_[from][0], from, occupied) | along(lines_[from][1], from, occupied);
    }
    [[nodiscard]] Bits diagonal(Square from, Bits occupied) const {
        return along(lines_[from][2], from, occupied) | along(lines_[from][3], from, occupied);
    }

    [[nodiscard]] Bits queen(Square from, Bits occupied) const {
        return straight(from, occupied) | diagonal(from, occupied);
    }

#ifdef FAIRYLAB_PEXT
    /// The same lines for another way of moving along them. `reached` is from `line_table`.
    [[nodiscard]] Bits straight(Square from, Bits occupied, const std::uint16_t* reached) const {
        return look_up(lines_[from][0], occupied, reached) | look_up(lines_[from][1], occupied, reached);
    }
    [[nodiscard]] Bits diagonal(Square from, Bits occupied, const std::uint16_t* reached) const {
        return look_up(lines_[from][2], occupied, reached) | look_up(lines_[from][3], occupied, reached);
    }
#endif

private:
    struct Line {
        Bits squares;  ///< the whole line, without the slider's own square
        int row = 0;   ///< where the slider's place on the line starts in `reached_`
    };

#ifdef FAIRYLAB_PEXT
    static Bits look_up(const Line& line, Bits occupied, const std::uint16_t* reached) {
        return line.squares.scatter(reached[line.row + line.squares.gather(occupied)]);
    }
#endif

    [[nodiscard]] Bits along(const Line& line, [[maybe_unused]] Square from, Bits occupied) const {
#ifdef FAIRYLAB_PEXT
        return look_up(line, occupied, reached_.data());
#else
        const Bits blockers = line.squares & occupied;
        const Bits lower = Bits(from).through_lowest();
        const Bits nearest_below(((blockers & lower) | Bits(Square{})).highest());
        return line.squares & (blockers & ~lower).through_lowest() &
               (nearest_below | ~nearest_below.through_lowest());
#endif
    }

    BySquare<Bits, std::array<Line, 4>> lines_{};
    std::array<std::uint16_t, kMaxFiles << (kMaxFiles - 1)> reached_{};
};

}  // namespace fairylab
