#pragma once

#include "engine/board/position.hpp"

namespace fairylab {

/// Fills in `colorbound` and `may_win_alone`.
template <class Bits>
void find_harmless_pieces(Tables<Bits>& tables);

/// True only if no legal sequence can win. Dead positions that take more than counting to prove, such
/// as locked pawns, are left to the move limit.
template <class Bits>
bool is_dead(const Position<Bits>& position) {
    const Tables<Bits>& tables = position.tables();
    if (position.pawns().any() || tables.rules.files < 2 || tables.rules.ranks < 2) return false;
    const Bits non_pawns = position.all_pieces() & ~position.of_type(tables.king);
    if (!(non_pawns.empty() ? tables.goals.bare_kings_draw : tables.goals.only_mate_wins) ||
        position.holds_any() || (non_pawns.any() && position.walls().any()))
        return false;
    if (non_pawns.empty()) return true;
    if (!several(non_pawns)) return !tables.may_win_alone[position.at(non_pawns.lowest())];

    // Pieces bound to one colour leave a checked king two squares of the other, and no king covers both.
    const Bits dark = non_pawns & tables.dark_squares;
    if (tables.rules.stalemate != GameValue::Draw || (dark.any() && dark != non_pawns)) return false;
    for (const Square square : non_pawns) {
        if (!tables.colorbound[type_of(position.at(square))]) return false;
    }
    return true;
}

}  // namespace fairylab
