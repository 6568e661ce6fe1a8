#include "engine/board/attack_table.hpp"

#include <algorithm>

namespace fairylab {
namespace {

template <class Bits>
Bits bits_along(const std::vector<Coord>& squares) {
    Bits bits;
    for (const Coord at : squares) bits |= Bits(square_at<Bits>(at));
    return bits;
}

/// A soldier only steps forward until it reaches its rank.
bool is_held_back(const Rules& rules, Piece piece, Coord from, Step step) {
    return step.files != 0 && rules.piece(type_of(piece)).key == "soldier" &&
           std::abs(from.rank - rules.back_rank(color_of(piece))) + 1 < rules.soldier_rank;
}

/// The steps that a piece gains on janggi's diagonal lines.
std::vector<Step> palace_steps(const PieceRule& piece) {
    const bool is_wazir = piece.key == "wazir" || (piece.is_king() && piece.movement == parse_betza("W"));
    return parse_betza(is_wazir                      ? "F"
                       : piece.key == "soldier"      ? "fF"
                       : piece.key == "rook"         ? "B"
                       : piece.key == "janggiCannon" ? "pB"
                                                     : "")
        .quiet;
}

template <class Bits>
void add_steps(AttackTable<Bits>& table, const Rules& rules, Piece piece, const std::vector<Step>& steps,
               const Region& region) {
    const Color color = color_of(piece);
    const Bits landings = bits_of<Bits>(rules, region & rules.mobility_region(color, type_of(piece)));
    for (const Step step : steps) {
        if (!step.is_plain()) {
            table.has_trails = true;
            table.trails.resize(Bits::kSquares);
        } else if (step.slides()) {
            (step.files != 0 && step.ranks != 0 ? table.slides_diagonally : table.slides_straight) = true;
        }
        for (const Coord from : rules.squares()) {
            const std::vector<Coord> path = rules.path(from, step, color);
            if (path.empty() || !region[from.cell()] || is_held_back(rules, piece, from, step)) continue;
            const Bits ray = bits_along<Bits>(path);
            const Square square = square_at<Bits>(from);
            if (step.is_plain()) {
                (step.slides() ? table.from[square].slides : table.from[square].leaps) |= ray & landings;
            } else {
                table.trails[index(square)].push_back({bits_along<Bits>(Rules::gate(from, step, color)), ray,
                                                       ray & landings, step.way,
                                                       path.front().cell() <= path.back().cell()});
            }
        }
    }
}

#ifdef FAIRYLAB_PEXT
template <class Bits>
Bits targets_without_hops(const auto& trails, Bits blockers) {
    Bits reached;
    for (const Trail<Bits>& trail : trails) reached |= trail.hops() ? Bits() : trail.targets(blockers);
    return reached;
}

/// Hops along a queen's lines are looked up as slides are. The other trails share a table for each square, if
/// few enough squares can block them.
template <class Bits>
void add_shortcuts(AttackTable<Bits>& table, const Rules& rules, const std::vector<Step>& steps) {
    constexpr int kMostBlockers = 9;
    const auto is_line_hop = [](Step step) {
        return (step.way == Way::Hop || step.way == Way::Grasshop) && step.is_to_neighbour();
    };
    std::optional<Way> hop;
    for (const Step step : steps) {
        if (step.way == Way::Free || step.way == Way::Lame || step.is_bent()) continue;
        if (!is_line_hop(step) || hop.value_or(step.way) != step.way) return;
        hop = step.way;
        (step.files != 0 && step.ranks != 0 ? table.hops_diagonally : table.hops_straight) = true;
    }
    std::vector<Shortcut<Bits>> shortcuts(Bits::kSquares);
    for (int square = 0; square < Bits::kSquares; ++square) {
        Shortcut<Bits>& shortcut = shortcuts[square];
        for (const Trail<Bits>& trail : table.trails[square]) {
            if (trail.hops()) {
                shortcut.hop_landings |= trail.landings;
            } else {
                shortcut.blockers |= trail.way_to(trail.ascends ? trail.ray.highest() : trail.ray.lowest());
            }
        }
        if (shortcut.blockers.count() > kMostBlockers) return;
    }
    for (int square = 0; square < Bits::kSquares; ++square) {
        const Bits blockers = shortcuts[square].blockers;
        shortcuts[square].first = static_cast<int>(table.by_blockers.size());
        for (int packed = 0; packed < 1 << blockers.count(); ++packed) {
            table.by_blockers.push_back(targets_without_hops(table.trails[square], blockers.scatter(packed)));
        }
    }
    if (hop) table.hop_lines = line_table(rules, *hop);
    table.shortcuts = std::move(shortcuts);
}
#endif

}  // namespace

template <class Bits>
Bits bits_of(const Rules& rules, const Region& region) {
    std::vector<Coord> squares = rules.squares();
    std::erase_if(squares, [&](Coord at) { return !region[at.cell()]; });
    return bits_along<Bits>(squares);
}

template <class Bits>
AttackTable<Bits> compile_attack_table(const Rules& rules, Piece piece, const std::vector<Step>& steps) {
    const PieceRule& rule = rules.piece(type_of(piece));
    AttackTable<Bits> table;
    add_steps(table, rules, piece, steps, Region().set());
    if (rules.diagonal_lines.any() && !steps.empty())
        add_steps(table, rules, piece, palace_steps(rule), rules.diagonal_lines);
    table.shuns_cannons = rule.key == "janggiCannon";
#ifdef FAIRYLAB_PEXT
    if (table.has_trails && !table.shuns_cannons) add_shortcuts(table, rules, steps);
#endif
    return table;
}

template Bitboard64 bits_of(const Rules&, const Region&);
template Bitboard128 bits_of(const Rules&, const Region&);
template AttackTable<Bitboard64> compile_attack_table(const Rules&, Piece, const std::vector<Step>&);
template AttackTable<Bitboard128> compile_attack_table(const Rules&, Piece, const std::vector<Step>&);

}  // namespace fairylab
