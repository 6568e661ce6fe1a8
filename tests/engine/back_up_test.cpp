#include "engine/book/back_up.hpp"

#include "engine/search/score.hpp"
#include "helpers.hpp"
#include "support/random.hpp"

namespace fairylab::test {
namespace {

/// Half the moves lead back into the graph, so it is full of cycles.
std::vector<BookPosition> random_graph(Random& random) {
    const Game game(variant("chess"));
    const BookMove any(game, game.legal_moves().front());
    std::vector<BookPosition> positions(2 + random.below(6));
    for (BookPosition& position : positions) {
        position.moves.resize(1 + random.below(3), any);
        for (BookMove& move : position.moves) {
            move.searched = random.pick(std::array{-kWin + 4, -30, -10, -10, 0, 10, 10, 20, kWin - 3});
            if (random.below(3) > 0) move.to = static_cast<BookIndex>(random.below(positions.size()));
        }
    }
    return positions;
}

/// Plain negamax over every line, in which coming back to a position is a draw.
int score_by_every_line(const std::vector<BookPosition>& positions, BookIndex at, unsigned on_line = 0) {
    if ((on_line >> at & 1) != 0) return 0;
    int best = -kInfinity;
    for (const BookMove& move : positions[at].moves) {
        const int reply = move.to ? score_by_every_line(positions, *move.to, on_line | 1U << at) : 0;
        best = std::max(best, move.to ? -reply + is_win(reply) - is_loss(reply) : move.searched);
    }
    return best;
}

}  // namespace

TEST(BackUp, AgreesWithNegamaxOverEveryLineOfAGraphWithCycles) {
    Random random(1);
    for (int trial = 0; trial < (kSanitized ? 100 : 1000); ++trial) {
        std::vector<BookPosition> positions = random_graph(random);
        back_up(positions);
        for (BookIndex at = 0; at < positions.size(); ++at) {
            const int score = positions[at].best_move().score;
            ASSERT_EQ(score, score_by_every_line(positions, at)) << trial;
            ASSERT_EQ(score, std::ranges::max(positions[at].moves, {}, &BookMove::score).score);
            // Whoever is ahead must get somewhere by the best moves.
            std::optional<BookIndex> next = at;
            for (std::size_t ply = 0; next && ply < positions.size(); ++ply)
                next = positions[*next].best_move().to;
            ASSERT_TRUE(score == 0 || !next) << trial;
        }
    }
}

}  // namespace fairylab::test
