#pragma once

#include <algorithm>
#include <cstdlib>

#include "engine/board/tables.hpp"

namespace fairylab {

/// Lookup tables about squares, for the evaluation.
template <class Bits>
struct Geometry {
    explicit Geometry(const Tables<Bits>& tables)
        : has_endings(tables.king != PieceType::None && !tables.rules.drops.captures_to_hand) {
        const Rules& rules = tables.rules;
        const int half_files = (rules.files + 1) / 2;
        for (const PieceType type : tables.non_pawns) {
            if (tables.colorbound[type]) colorbound_non_pawns.push_back(type);
        }
        for (const Square square : tables.board) {
            const Coord at = coord_of<Bits>(square);
            files[at.file] |= Bits(square);
            file[square] = narrow(at.file);
            const Bits ring = tables.king_steps(square);
            king_zone[Color::White][square] = ring | tables.advanced(Color::White, ring);
            king_zone[Color::Black][square] = ring | tables.advanced(Color::Black, ring);
            for (const Square other : tables.board) {
                const Coord there = coord_of<Bits>(other);
                distance[square][other] =
                    narrow(std::max(std::abs(at.file - there.file), std::abs(at.rank - there.rank)));
            }
            for (const Color color : kColors) {
                const int rank = std::abs(at.rank - rules.back_rank(color));
                table_cell[color][square] =
                    narrow(rank * half_files + std::min(at.file, rules.files - 1 - at.file));
                if (2 * rank >= rules.ranks) far_half[color] |= Bits(square);
                int steps = 0;
                for (const Coord ahead : rules.path(at, {0, 1, Step::kUnlimited}, color)) {
                    ++steps;
                    if (rules.promotion_region[color][ahead.cell()]) break;
                }
                steps_to_promote[color][square] = narrow(std::max(steps, 1));
            }
        }
    }

    /// The distance of each square from a king, or all zeros if there is none.
    [[nodiscard]] const BySquare<Bits, std::uint8_t>& distance_from(Square king) const {
        return king == Square::None ? no_distance : distance[king];
    }

    bool has_endings;  ///< material runs out, and is then needed to mate a king
    std::vector<PieceType> colorbound_non_pawns;
    std::array<Bits, kMaxFiles> files{};
    ByColor<Bits> far_half{};
    ByColor<BySquare<Bits, Bits>> king_zone{};  ///< around the king, and one rank further forward
    BySquare<Bits, std::uint8_t> file{};
    ByColor<BySquare<Bits, std::uint8_t>> table_cell{};  ///< its index in a piece-square table
    ByColor<BySquare<Bits, std::uint8_t>> steps_to_promote{};
    BySquare<Bits, BySquare<Bits, std::uint8_t>> distance{};  ///< in king moves
    BySquare<Bits, std::uint8_t> no_distance{};

private:
    static std::uint8_t narrow(int small) { return static_cast<std::uint8_t>(small); }
};

/// The squares, and all those in front of them. Some may be off the board.
template <Color Us, class Bits>
Bits filled_forward(Bits squares) {
    constexpr int kForward = forward<Bits>(Us);
    squares |= squares.template shifted<kForward>();
    squares |= squares.template shifted<2 * kForward>();
    squares |= squares.template shifted<4 * kForward>();
    if constexpr (Bits::kSquares > 8 * Bits::kStride) squares |= squares.template shifted<8 * kForward>();
    return squares;
}

}  // namespace fairylab
