// What must hold in any game. FAIRYLAB_VARIANTS adds the variants of a file.
#include "engine/board/movegen.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/search/bench.hpp"
#include "engine/search/searcher.hpp"
#include "helpers.hpp"
#include "support/random.hpp"

namespace fairylab::test {
namespace {

/// The games are shared out among several tests, which can run side by side.
class EveryVariant : public testing::TestWithParam<int> {
public:
    static constexpr int kParts = 4;

protected:
    static void for_each_variant(const std::function<void(const VariantPtr&)>& visit) {
        const Catalogue ours = BenchPlan().catalogue;
        const Catalogue catalogue = catalogue_with_users_file();
        const std::vector<std::string> names = catalogue.names();
        for (std::size_t i = GetParam(); i < names.size(); i += kParts) {
            SCOPED_TRACE(names[i]);
            VariantPtr rules;
            const std::string refusal = refusal_of([&] { rules = catalogue.find(names[i]); });
            ASSERT_TRUE(rules || !ours.section_named(names[i])) << refusal;
            if (rules) visit(rules);
        }
    }

    /// Visits every `stride`th position of a seeded random game.
    static void for_some_positions(const VariantPtr& rules, std::size_t stride,
                                   const std::function<void(const Game&)>& visit) {
        constexpr std::size_t kPlies = 80;
        Random random(11);
        for (Game game(rules); !game.outcome() && game.moves().size() < kPlies;
             game.play(random.pick(game.legal_moves()))) {
            if (game.moves().size() % (kSanitized ? 7 * stride : stride) == 0) visit(game);
        }
    }
};

/// Plays and takes back each action. Where a wall follows, it does the same for those of the first move.
template <class Board>
bool stays_consistent(Board& position) {
    MoveList actions;
    generate<MoveSet::All>(position, actions);
    const std::uint64_t key = position.key();
    return std::ranges::all_of(actions, [&](Move action) {
        const auto undo = position.play(action);
        const bool tries_walls = position.is_mid_turn() && action == actions[0];
        const bool holds = position.is_consistent() && (!tries_walls || stays_consistent(position));
        position.take_back(undo);
        return holds && position.is_consistent() && position.key() == key;
    });
}

/// `remembered` are actions of earlier positions, as a hash table would hold them.
template <class Board>
bool generators_agree(const Board& position, std::vector<Move>& remembered) {
    MoveList all;
    MoveList staged;
    generate<MoveSet::All>(position, all);
    generate<MoveSet::Noisy>(position, staged);
    const auto is_noisy = [&](Move move) { return position.is_noisy(move); };
    const bool only_noisy = std::ranges::all_of(staged, is_noisy);
    const auto noisy = std::ssize(staged);
    generate<MoveSet::Quiet>(position, staged);
    remembered.insert(remembered.begin(), all.begin(), all.end());
    remembered.resize(all.size() + 100, Move{});
    return only_noisy && std::ranges::count_if(all, is_noisy) == noisy &&
           std::ranges::is_permutation(staged, all) && std::ranges::all_of(remembered, [&](Move move) {
               return is_legal(position, move) == (std::find(all.begin(), all.end(), move) != all.end());
           });
}

}  // namespace

TEST_P(EveryVariant, IsConsistentAfterEachActionAndEachTakingBack) {
    for_each_variant([](const VariantPtr& rules) {
        for_some_positions(rules, 1, [](const Game& game) {
            EXPECT_TRUE(game.visit([](auto position) { return stays_consistent(position); })) << game.fen();
        });
    });
}

TEST_P(EveryVariant, ListsTheSameActionsInStagesAndOneByOne) {
    for_each_variant([](const VariantPtr& rules) {
        std::vector<Move> remembered;
        for_some_positions(rules, 3, [&](const Game& game) {
            game.visit([&](auto position) {
                EXPECT_TRUE(generators_agree(position, remembered)) << game.fen();
                if (!rules->rules().walls.follow_moves()) return;
                position.play(game.legal_moves().back().without_second_square());
                EXPECT_TRUE(generators_agree(position, remembered)) << "the walls after " << game.fen();
            });
        });
    });
}

TEST_P(EveryVariant, ReadsThePositionsAndMovesThatItWrites) {
    for_each_variant([](const VariantPtr& rules) {
        for_some_positions(rules, 7, [&](const Game& game) {
            const Game copy(rules, game.fen());
            EXPECT_EQ(copy.fen(), game.fen());
            EXPECT_TRUE(std::ranges::equal(copy.legal_moves(), game.legal_moves())) << game.fen();
            // Every move is read, but of thousands of turns with walls only a sample.
            const auto turns = game.legal_moves();
            const std::size_t stride = rules->rules().walls.follow_moves() ? 1 + turns.size() / 40 : 1;
            for (std::size_t i = 0; i < turns.size(); i += stride) {
                const std::string uci = to_uci(copy, turns[i]);
                const std::string san = to_san(copy, turns[i]);
                const std::string refusal = refusal_of([&] {
                    EXPECT_TRUE(parse_uci(copy, uci) == turns[i]) << uci << " in " << game.fen();
                    EXPECT_TRUE(parse_san(copy, san) == turns[i]) << san << " in " << game.fen();
                });
                EXPECT_THAT(refusal, HasSubstr("nothing was refused"));
            }
        });
    });
}

/// It matters most under the sanitizers.
TEST_P(EveryVariant, PlaysTwentyShortGames) {
    constexpr int kSearchedPlies = 4;
    for_each_variant([](const VariantPtr& rules) {
        const auto searcher = Searcher::create(default_weights(rules), 1 << 12);
        for (int number = 0; number < 20; ++number) {
            // Random plies first, more in each game, so that the searches meet every stage.
            Random random(5, number);
            Game game(rules);
            for (int ply = 0; ply < 4 * number + kSearchedPlies && !game.outcome(); ++ply) {
                const Move move = ply < 4 * number
                                      ? random.pick(game.legal_moves())
                                      : searcher->search(game, {.limits = {.nodes = 40}}).best_move();
                ASSERT_EQ(std::ranges::count(game.legal_moves(), move), 1) << game.fen();
                game.play(move);
            }
            EXPECT_EQ(Game(rules, game.fen()).keys().back(), game.keys().back()) << game.fen();
        }
    });
}

INSTANTIATE_TEST_SUITE_P(Quarter, EveryVariant, testing::Range(0, EveryVariant::kParts));

}  // namespace fairylab::test
