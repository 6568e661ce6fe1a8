#pragma once

#include "engine/eval/layout.hpp"

namespace fairylab {

/// A non-pawn's terms at fixed offsets, as the evaluation reads a dozen of them for each piece. A cell is
/// whatever a sink takes for a weight: the weight itself, or its number.
template <class Cell>
struct PieceCells {
    using ByTurn = std::array<Cell, 2>;

    Cell material;
    Cell twin;
    Cell crowding;
    Cell attacks;
    Cell zone_attack;
    Cell unsafe_check;
    ByTurn safe_check;
    std::array<Cell, 3> file;
    std::array<ByTurn, 2> threatened;  ///< by turn first
    std::array<ByTurn, 2> exposed;
    int menace;
    int cheaper;

    /// At distance 0, which also stands for no king, the cell counts for nothing.
    std::array<Cell, kMaxFiles> own_king_distance;
    std::array<Cell, kMaxFiles> enemy_king_distance;
    std::array<Cell, kMaxSquares / 2> square;
    std::array<Cell, kMaxSquares> mobility;
};

/// By type. `cell_of` turns a WeightId into a cell.
template <class Cell>
std::vector<PieceCells<Cell>> piece_cells(const Rules& rules, const Layout& layout, Cell nothing,
                                          auto cell_of) {
    std::vector<PieceCells<Cell>> all(rules.pieces.size());
    for (const PieceType type : layout.by_worth) {
        if (type == rules.pawn_like_type()) continue;
        const PieceTerms& terms = layout.pieces[type];
        const auto row = [&](auto& cells, Term term, int rows = 1, int first = 0) {
            cells.fill(nothing);
            for (int i = 0; i < rows * term.columns; ++i) cells.at(first + i) = cell_of(term(i));
        };
        PieceCells<Cell>& cells = all[index(type)];
        cells.material = cell_of(terms.material());
        cells.twin = cell_of(terms.twin());
        cells.crowding = cell_of(terms.crowding());
        cells.attacks = cell_of(terms.attacks());
        cells.zone_attack = cell_of(terms.zone_attack());
        cells.unsafe_check = cell_of(terms.unsafe_check());
        row(cells.safe_check, terms.safe_check);
        row(cells.file, terms.file);
        for (const int turn : {kWaiting, kOnMove}) {
            cells.threatened[turn] = {cell_of(terms.threatened(turn, 0)), cell_of(terms.threatened(turn, 1))};
            cells.exposed[turn] = {cell_of(terms.exposed(turn, 0)), cell_of(terms.exposed(turn, 1))};
        }
        cells.menace = terms.menace;
        cells.cheaper = terms.cheaper;
        row(cells.own_king_distance, terms.own_king_distance, 1, 1);
        row(cells.enemy_king_distance, terms.enemy_king_distance, 1, 1);
        row(cells.square, terms.square, rules.ranks);
        // Janggi's diagonals give a piece more moves than its own steps do.
        for (int moves = 0; moves < kMaxSquares; ++moves)
            cells.mobility[moves] = cell_of(terms.mobility.capped(moves));
    }
    return all;
}

}  // namespace fairylab
