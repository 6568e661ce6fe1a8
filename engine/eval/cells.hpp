#pragma once

#include <cassert>

#include "engine/eval/layout.hpp"

// The terms that every evaluation reads, copied to fixed offsets, which saves it looking up each one's place
// and size in the Layout. A cell is whatever a sink takes for a weight: the weight itself, or its number.
namespace fairylab {

/// The last cell stands for all beyond it.
template <class Cell, int Size>
struct Curve : std::array<Cell, Size> {
    [[nodiscard]] Cell capped(int column) const { return (*this)[std::min(column, Size - 1)]; }
};

template <class Value>
using ByTurn = std::array<Value, 2>;

/// A non-pawn's terms. PieceTerms describes them.
template <class Cell>
struct PieceCells {
    Cell material;
    Cell twin;
    Cell crowding;
    Cell attacks;
    Cell zone_attack;
    Cell unsafe_check;
    ByTurn<Cell> safe_check;
    std::array<Cell, 3> file;
    ByTurn<std::array<Cell, 2>> threatened;
    ByTurn<std::array<Cell, 2>> exposed;
    int menace;
    int cheaper;

    /// At distance 0, which also stands for no king, the cell counts for nothing.
    std::array<Cell, kMaxFiles> own_king_distance;
    std::array<Cell, kMaxFiles> enemy_king_distance;
    std::array<Cell, kMaxSquares / 2> square;
    std::array<Cell, kMaxSquares> mobility;
};

/// Layout describes these.
template <class Cell>
struct Cells {
    /// `cell_of` turns a WeightId into a cell.
    Cells(const Rules& rules, const Layout& layout, Cell nothing, auto cell_of)
        : pieces(rules.pieces.size()) {
        // A table is filled row by row. A term that the game lacks has no columns.
        const auto fill = [&](auto& cells, Term term, int row = 0) {
            assert(term.columns <= std::ssize(cells));
            for (int column = 0; column < std::ssize(cells); ++column)
                cells[column] = term.columns > 0 ? cell_of(term.capped(row, column)) : nothing;
        };
        const auto fill_both = [&](auto& rows, Term term) {
            for (const int row : {0, 1}) fill(rows[row], term, row);
        };
        const auto one = [&](Term term) { return term.columns > 0 ? cell_of(term()) : nothing; };

        for (const auto& [cell, term] : {std::pair(&space, layout.space),
                                         {&contested, layout.contested},
                                         {&castling_rights, layout.castling_rights},
                                         {&tempo, layout.tempo},
                                         {&pinned, layout.pinned},
                                         {&hemmed_in, layout.hemmed_in},
                                         {&unstoppable, layout.unstoppable}})
            *cell = one(term);
        fill(push_threat, layout.push_threat);
        fill(hanging_pawn, layout.hanging_foot);
        fill(danger, layout.danger);
        fill(danger_on_move, layout.danger_on_move);
        fill(weak_squares, layout.weak_squares);
        fill(open_lines, layout.open_lines);
        fill(passed_blocked, layout.passed_blocked);
        fill(passed_free, layout.passed_free);
        fill(passed_supported, layout.passed_supported);
        fill_both(targets, layout.targets);
        fill_both(checking_squares, layout.checking_squares);
        fill_both(flights, layout.flights);

        for (const PieceType type : layout.by_worth) {
            if (type == rules.pawn_like_type()) continue;
            const PieceTerms& terms = layout.pieces[type];
            PieceCells<Cell>& cells = pieces[index(type)];
            cells = {one(terms.material),
                     one(terms.twin),
                     one(terms.crowding),
                     one(terms.attacks),
                     one(terms.zone_attack),
                     one(terms.unsafe_check),
                     {},
                     {},
                     {},
                     {},
                     terms.menace,
                     terms.cheaper,
                     {nothing},
                     {nothing},
                     {},
                     {}};
            fill(cells.safe_check, terms.safe_check);
            fill(cells.file, terms.file);
            fill_both(cells.threatened, terms.threatened);
            fill_both(cells.exposed, terms.exposed);
            fill(cells.mobility, terms.mobility);
            for (int distance = 1; distance <= terms.own_king_distance.columns; ++distance) {
                cells.own_king_distance[distance] = cell_of(terms.own_king_distance(distance - 1));
                cells.enemy_king_distance[distance] = cell_of(terms.enemy_king_distance(distance - 1));
            }
            for (int cell = 0; cell < rules.ranks * terms.square.columns; ++cell)
                cells.square[cell] = cell_of(terms.square(cell));
        }
    }

    std::vector<PieceCells<Cell>> pieces;  ///< by type
    Cell space{};
    Cell contested{};
    Cell castling_rights{};
    Cell tempo{};
    Cell pinned{};
    Cell hemmed_in{};
    Cell unstoppable{};
    ByTurn<Cell> push_threat{};
    ByTurn<Cell> hanging_pawn{};
    ByTurn<Curve<Cell, 4>> targets{};
    Curve<Cell, 21> danger{};
    Curve<Cell, 21> danger_on_move{};
    ByTurn<Curve<Cell, 6>> checking_squares{};
    Curve<Cell, 6> weak_squares{};
    std::array<Curve<Cell, 6>, 2> flights{};
    Curve<Cell, 11> open_lines{};
    Curve<Cell, 6> passed_blocked{};
    Curve<Cell, 6> passed_free{};
    Curve<Cell, 6> passed_supported{};
};

}  // namespace fairylab
