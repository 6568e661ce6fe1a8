#include "engine/board/sudden_end.hpp"

#include "engine/board/movegen.hpp"

namespace fairylab {
namespace {

std::optional<Result> result_by_extinction(const GeneralPosition& position) {
    const ExtinctionRules& rules = position.tables().rules.extinction;
    if (!rules.fate) return std::nullopt;
    const Color us = position.side_to_move();
    for (const Color color : {!us, us}) {
        const int needed = rules.opponent_count + (rules.claim && color == us);
        for (const PieceType type : position.tables().vital_types[color]) {
            if (position.count_with_hand(color, type) <= rules.count &&
                position.count_with_hand(!color, type) >= needed)
                return result_of(*rules.fate, color);
        }
    }
    return std::nullopt;
}

bool holds_flag(const GeneralPosition& position, Color color) {
    const GeneralTables& tables = position.tables();
    const FlagRules& rules = tables.rules.flag;
    Bitboard128 arrived;
    for (const PieceType type : tables.flag_types[color])
        arrived |= position.pieces(color, type) & tables.flag_region[color];
    const bool is_full = (tables.flag_region[color] & ~position.occupied()).empty();
    if (arrived.empty() || (arrived.count() < rules.count && !(rules.full_region_wins && is_full)))
        return false;
    // A piece need not be safe if it has survived the allowed reply, or if more have arrived than must.
    const bool has_stood = rules.allows_reply && color == position.side_to_move();
    if (!rules.must_be_safe || has_stood || arrived.count() != rules.count) return true;
    for (const Square square : arrived) {
        if (position.is_attacked(square, !color, position.occupied())) return false;
    }
    return true;
}

bool races_with_king(const GeneralTables& tables, Color color) {
    return tables.flag_types[color].size() == 1 && tables.flag_types[color].front() == tables.king;
}

bool king_can_draw_level(const GeneralPosition& position) {
    const Color us = position.side_to_move();
    if (us != Color::Black || position.in_check()) return false;
    MoveList moves;
    generate_regardless_of_end(position, position.pieces(us, position.tables().king), moves);
    return std::ranges::any_of(moves,
                               [&](Move move) { return position.tables().flag_region[us].has(move.to()); });
}

std::optional<Result> result_by_flag(const GeneralPosition& position) {
    const GeneralTables& tables = position.tables();
    const FlagRules& rules = tables.rules.flag;
    const Color us = position.side_to_move();
    const bool theirs = holds_flag(position, !us);
    if ((rules.allows_reply || rules.must_be_safe) && holds_flag(position, us)) {
        // In a race of kings, Black's reply draws.
        const bool may_tie = !rules.allows_reply || (us == Color::White && races_with_king(tables, !us));
        return may_tie && theirs ? Result::Draw : win_for(us);
    }
    if (!theirs) return std::nullopt;
    if (rules.allows_reply &&
        (races_with_king(tables, us) ? king_can_draw_level(position) : !rules.must_be_safe))
        return std::nullopt;
    return win_for(!us);
}

}  // namespace

std::optional<Outcome> sudden_end(const GeneralPosition& position) {
    const GeneralTables& tables = position.tables();
    if (!tables.may_end_suddenly) return std::nullopt;
    if (const auto result = result_by_extinction(position)) return Outcome{*result, Ending::Extinction};
    if (const auto result = result_by_flag(position)) return Outcome{*result, Ending::Flag};
    const Color mover = !position.side_to_move();
    if (tables.rules.check_counting && position.extras().checks_left[mover] == 0)
        return Outcome{win_for(mover), Ending::Checks};
    return std::nullopt;
}

}  // namespace fairylab
