#pragma once

#include "engine/board/general_position.hpp"
#include "engine/eval/layout.hpp"

namespace fairylab {

/// Pieces in hand, and how near one side is to winning by something other than mate.
template <class Sink>
void add_goal_features(const GeneralPosition& position, const Layout& layout, Color us, Sink& sink) {
    const GeneralTables& tables = position.tables();
    const Rules& rules = tables.rules;
    if (rules.drops.allowed) {
        for (const PieceType type : layout.by_worth) {
            const int held = position.in_hand(us, type);
            if (held == 0) continue;
            sink.add(us, layout.pieces[type].material(), held);
            sink.add(us, layout.pieces[type].in_hand(0));
            sink.add(us, layout.pieces[type].in_hand(1), held - 1);
        }
    }
    if (rules.check_counting) sink.add(us, layout.checks_left.capped(position.extras().checks_left[us]));
    if (rules.extinction.fate) {
        for (const PieceType type : tables.extinction_types)
            sink.add(us, layout.survivors.capped(
                             std::max(position.count_with_hand(us, type) - rules.extinction.count, 0)));
    }
    if (tables.flag_types[us].empty()) return;
    int nearest = GeneralTables::kFarFromFlag;
    for (const PieceType type : tables.flag_types[us]) {
        for (const Square square : position.pieces(us, type)) {
            const int moves = tables.extras_of(make_piece(us, type)).moves_to_flag[square];
            sink.add(us, layout.flag_moves.capped(moves));
            nearest = std::min(nearest, moves);
        }
    }
    sink.add(us, layout.flag_nearest.capped(position.side_to_move() == us ? kOnMove : kWaiting, nearest));
}

}  // namespace fairylab
