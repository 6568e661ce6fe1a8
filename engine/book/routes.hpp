#pragma once

#include <limits>

#include "engine/book/book.hpp"

namespace fairylab {

/// The cheapest line from the start to each position of a settled book. A move costs what it loses against
/// the best move, and `ply_cost` centipawns more.
class Routes {
public:
    /// The book must outlive the routes. With no ply cost, the main line is the route to all its positions.
    explicit Routes(const Book& book, int ply_cost = 0);

    [[nodiscard]] int plies(BookIndex to) const { return routes_[to].plies; }

    /// The cost of the route to position `from`, followed by `move`.
    [[nodiscard]] std::int64_t cost(BookIndex from, const BookMove& move) const;

    /// Whether that move is the last of the route to where it leads.
    [[nodiscard]] bool passes(const BookMove& move) const {
        return move.to && routes_[*move.to].last == &move;
    }

    [[nodiscard]] std::vector<Move> line_to(BookIndex to) const;

private:
    struct Route {
        std::int64_t cost = std::numeric_limits<std::int64_t>::max();
        int plies = 0;
        BookIndex from = 0;
        const BookMove* last = nullptr;
    };

    const Book& book_;
    int ply_cost_;
    std::vector<Route> routes_;
};

}  // namespace fairylab
