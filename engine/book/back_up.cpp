#include "engine/book/back_up.hpp"

#include <algorithm>
#include <queue>

#include "engine/search/score.hpp"

namespace fairylab {
namespace {

/// A move whose score is known.
struct Scored {
    int score;
    int plies_to_leaf;
    BookIndex position;
    std::uint32_t move;

    /// The largest score of either sign is the greatest, and of equal ones the nearest to its leaf.
    bool operator<(const Scored& other) const {
        return std::tuple(std::abs(score), other.plies_to_leaf, other.position, other.move) <
               std::tuple(std::abs(other.score), plies_to_leaf, position, move);
    }
};

constexpr int one_ply_earlier(int score) {
    return -score + is_win(score) - is_loss(score);
}

}  // namespace

// Negamax alone has many answers on a graph with cycles. So this works back from the leaves as an endgame
// table does, the largest scores first: a position is settled by its first move that gains, or by its last
// that loses. In those that are never settled, neither side can do better than a draw.
void back_up(std::span<BookPosition> positions) {
    std::vector<std::vector<std::pair<BookIndex, std::uint32_t>>> ways_in(positions.size());
    std::vector<std::size_t> moves_left(positions.size());  // 0 once it is settled
    std::priority_queue<Scored> known;
    for (BookIndex at = 0; at < positions.size(); ++at) {
        std::vector<BookMove>& moves = positions[at].moves;
        moves_left[at] = moves.size();
        for (std::uint32_t i = 0; i < moves.size(); ++i) {
            BookMove& move = moves[i];
            move.score = move.to ? 0 : move.ending.value_or(move.searched);
            if (move.to) ways_in[*move.to].emplace_back(at, i);
            if (move.score != 0) known.push({move.score, 0, at, i});
        }
    }
    while (!known.empty()) {
        const Scored next = known.top();
        known.pop();
        std::size_t& left = moves_left[next.position];
        if (left == 0) continue;
        left = next.score > 0 ? 0 : left - 1;
        if (left > 0) continue;
        positions[next.position].best = next.move;
        const int score = one_ply_earlier(next.score);
        for (const auto& [from, move] : ways_in[next.position]) {
            positions[from].moves[move].score = score;
            known.push({score, next.plies_to_leaf + 1, from, move});
        }
    }
    for (BookIndex at = 0; at < positions.size(); ++at) {
        const std::vector<BookMove>& moves = positions[at].moves;
        if (moves_left[at] > 0)
            positions[at].best = std::ranges::find(moves, 0, &BookMove::score) - moves.begin();
    }
}

}  // namespace fairylab
