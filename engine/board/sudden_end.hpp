#pragma once

#include <optional>

#include "engine/board/position.hpp"

// How a position ends a game by itself. repetition.hpp has the ends that depend on the past.
namespace fairylab {

/// A game that a rule draws may still have a winner, by materialCounting.
template <class Bits>
Outcome drawn_by(const Position<Bits>& position, Ending ending);

/// The outcome if the side to move has no legal move.
template <class Bits>
Outcome outcome_without_moves(const Position<Bits>& position);

template <class Bits>
std::optional<Outcome> find_sudden_end(const Position<Bits>& position);

/// An end that leaves no legal move and takes precedence over all others, such as extinction or a connection.
template <class Bits>
std::optional<Outcome> sudden_end(const Position<Bits>& position) {
    const Goals<Bits>& goals = position.tables().goals;
    const auto& state = position.state();
    if (!goals.may_end_suddenly) return std::nullopt;
    // Only a check uses up checks, and in most games only a capture or a promotion brings extinction.
    const bool is_uneventful =
        state.last && state.last.kind() <= MoveKind::DoubleStep && !state.captured && state.checkers.empty();
    if (goals.ends_only_by_force && is_uneventful) return std::nullopt;
    return find_sudden_end(position);
}

/// The side's pieces that count for a connection.
template <class Bits>
Bits connecting_pieces(const Position<Bits>& position, Color color) {
    Bits pieces;
    for (const PieceType type : position.tables().goals.connecting_types)
        pieces |= position.pieces(color, type);
    return pieces;
}

/// The squares one link on from these, in a chain between two regions. As in Fairy-Stockfish, a chain never
/// turns back: it leads to the right, or up a file.
template <class Bits>
Bits next_links(const Tables<Bits>& tables, Bits squares) {
    const ConnectionRules& rules = tables.rules.connection;
    Bits links;
    if (rules.along_ranks) links |= tables.template stepped<1, 0>(squares);
    if (rules.along_files) links |= tables.template stepped<0, 1>(squares);
    if (rules.along_diagonals)
        links |= tables.template stepped<1, 1>(squares) | tables.template stepped<1, -1>(squares);
    return links;
}

/// Whether the counting rule has run out, or a pawn of sittuyin could only promote. Either draws, but mate
/// comes first.
template <class Bits>
std::optional<Outcome> regional_draw(const Position<Bits>& position);

}  // namespace fairylab
