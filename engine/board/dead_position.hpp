#pragma once

#include "engine/board/position.hpp"

namespace fairylab {

/// Fills in `colorbound` and `may_win_alone`.
template <class Bits>
void find_harmless_pieces(Tables<Bits>& tables);

/// True only if no legal sequence can win. Dead positions that take more than counting to prove, such
/// as locked pawns, are left to the move limit.
template <class Board>
bool is_dead(const Board& position) {
    using Bits = typename Board::Bits;
    const auto& tables = position.tables();
    if constexpr (Board::kGeneral) {
        const bool only_kings = position.occupied() == position.of_type(tables.king);
        if (!(only_kings ? tables.bare_kings_draw : tables.only_mate_wins) || position.holds_any())
            return false;
    }
    if (position.feet().any() || tables.rules.files < 2 || tables.rules.ranks < 2) return false;
    const Bits officers = position.occupied() & ~position.of_type(tables.king);
    if (officers.empty()) return true;
    if (!several(officers)) return !tables.may_win_alone[position.at(officers.lowest())];

    // Pieces bound to one colour leave a checked king two squares of the other, which no king covers both of.
    const Bits dark = officers & tables.dark_squares;
    if (tables.rules.stalemate != Fate::Draw || (dark.any() && dark != officers)) return false;
    for (const Square square : officers) {
        if (!tables.colorbound[type_of(position.at(square))]) return false;
    }
    return true;
}

}  // namespace fairylab
