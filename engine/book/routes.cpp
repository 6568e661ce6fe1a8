#include "engine/book/routes.hpp"

#include <algorithm>
#include <queue>

namespace fairylab {

Routes::Routes(const Book& book, int ply_cost) : book_(book), ply_cost_(ply_cost), routes_(book.size()) {
    using Arrival = std::tuple<std::int64_t, int, BookIndex>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> arrivals;
    routes_.front().cost = 0;
    arrivals.emplace(0, 0, 0);
    while (!arrivals.empty()) {
        const auto [cost_here, plies, at] = arrivals.top();
        arrivals.pop();
        if (cost_here != routes_[at].cost || plies != routes_[at].plies) continue;
        for (const BookMove& move : book[at].moves) {
            if (!move.to) continue;
            const Route route{cost(at, move), plies + 1, at, &move};
            Route& known = routes_[*move.to];
            if (std::pair(route.cost, route.plies) >= std::pair(known.cost, known.plies)) continue;
            known = route;
            arrivals.emplace(route.cost, route.plies, *move.to);
        }
    }
}

std::int64_t Routes::cost(BookIndex from, const BookMove& move) const {
    const BookPosition& position = book_[from];
    // Of equal moves, only the best is free.
    const int loss = &move == &position.best_move() ? 0 : std::max(position.loss_of(move), 1);
    return routes_[from].cost + ply_cost_ + loss;
}

std::vector<Move> Routes::line_to(BookIndex to) const {
    std::vector<Move> line(routes_[to].plies);
    for (auto move = line.rbegin(); move != line.rend(); ++move, to = routes_[to].from)
        *move = routes_[to].last->move;
    return line;
}

}  // namespace fairylab
