#include "engine/search/searcher.hpp"

#include <deque>
#include <stdexcept>
#include <thread>

#include "engine/search/tree.hpp"
#include "support/error.hpp"
#include "support/random.hpp"

namespace fairylab {
namespace {

/// The first actions of the turns that may be played.
std::vector<RootMove> root_moves(const Game& game, const SearchRequest& request) {
    const bool has_walls = game.rules().walls.follow_moves();
    Random random(request.noise_seed);
    std::vector<RootMove> moves;
    for (const Move turn : request.only_moves.empty() ? game.legal_moves() : request.only_moves) {
        const Move move = has_walls ? turn.without_second_square() : turn;
        auto root = has_walls ? std::ranges::find(moves, move, &RootMove::move) : moves.end();
        if (root == moves.end())
            root = moves.insert(
                root, {move, request.noise > 0 ? static_cast<int>(random.below(request.noise + 1)) : 0});
        if (has_walls) root->walls.push_back(turn.second_square());
    }
    if (moves.empty()) throw std::invalid_argument("there is no move to search");
    return moves;
}

/// Joins each move of a root's line to the wall that follows it. An unsearched move gets any wall.
std::vector<Move> turns_of(const RootMove& root) {
    const std::vector<Move>& actions = root.line.moves;
    if (root.walls.empty()) return actions;
    if (actions.size() == 1) return {root.move.with_second_square(root.walls.front())};
    std::vector<Move> turns;
    for (std::size_t i = 0; i + 1 < actions.size(); i += 2)
        turns.push_back(actions[i].with_second_square(actions[i + 1].to()));
    return turns;
}

/// Iterative deepening over a Tree.
template <class Board>
class IterativeDeepening {
public:
    IterativeDeepening(const Tables<typename Board::Bits>& tables, const Weights& weights, HashTable tt,
                       const SearchParameters& parameters, const Probing& probing)
        : tree_(tables, weights, std::move(tt), parameters, probing),
          first_window_(parameters.aspiration_window) {}

    void clear() { tree_.clear(); }

    /// It calls `dismiss_helpers` once it has no more use for other threads.
    SearchReport search(const Game& game, const SearchRequest& request, std::atomic<std::uint64_t>* tally,
                        const std::function<void()>& dismiss_helpers) {
        tree_.set_root(game, Budget(request.limits, request.signals, tally), request);
        std::vector<RootMove> moves = root_moves(game, request);
        const std::span<RootMove> reported =
            std::span(moves).first(std::min<std::size_t>(request.lines, moves.size()));
        const int deepest = std::clamp(request.limits.depth.value_or(kMaxPly), 1, kMaxPly - 1);
        const std::optional<int> mate = request.limits.mate;
        const int mate_plies = mate ? plies_to_win_within(game, *mate) : 0;
        const auto has_mate = [&] { return mate && moves.front().line.score >= kWin - mate_plies; };
        int finished = 0;
        int stability = 0;
        while (finished < deepest) {
            const Move old_best = moves.front().move;
            const int old_score = moves.front().line.score;
            for (std::size_t line = 0; line < reported.size() && !tree_.stopped(); ++line) {
                aspiration_search(std::span(moves).subspan(line), finished + 1);
            }
            if (tree_.stopped()) break;
            ++finished;
            std::ranges::stable_sort(reported, std::greater(),
                                     [](const RootMove& move) { return move.line.score; });
            if (request.on_iteration) request.on_iteration(report(reported, finished));

            const RootMove& best = moves.front();
            stability = best.move == old_best ? stability + 1 : 0;
            const double effort = static_cast<double>(best.nodes) / static_cast<double>(tree_.nodes());
            const bool forced = request.limits.clock && moves.size() == 1 && best.walls.size() <= 1;
            if (forced || has_mate() ||
                !tree_.budget().worth_another_iteration(effort, stability, old_score - best.line.score))
                break;
        }
        dismiss_helpers();
        if (mate && !has_mate() && !tree_.stopped()) tree_.prove_win(moves, mate_plies);
        return report(reported, finished);
    }

private:
    /// Aspiration search: starts with a narrow window around the last score, and widens the side that fails.
    void aspiration_search(std::span<RootMove> moves, int depth) {
        constexpr int kFirstDepthWithWindow = 4;
        const int expected = moves.front().line.score;
        const bool narrow = depth >= kFirstDepthWithWindow && !is_decisive(expected);
        int window = first_window_ + std::abs(expected) / 16;
        int alpha = narrow ? std::max(expected - window, -kInfinity) : -kInfinity;
        int beta = narrow ? std::min(expected + window, kInfinity) : kInfinity;
        for (int fail_highs = 0;; window += window / 2) {
            const int score = tree_.search_root(moves, depth - std::min(fail_highs, 2), alpha, beta);
            if (tree_.stopped()) return;
            if (score <= alpha) {
                beta = (alpha + beta + 1) / 2;
                alpha = std::max(score - window, -kInfinity);
                fail_highs = 0;
            } else if (score >= beta) {
                beta = std::min(score + window, kInfinity);
                ++fail_highs;
            } else {
                return;
            }
        }
    }

    [[nodiscard]] SearchReport report(std::span<const RootMove> moves, int depth) {
        SearchReport result{{}, depth, tree_.budget().total(tree_.nodes()), tree_.budget().elapsed()};
        for (const RootMove& move : moves) {
            if (move.line.moves.empty()) continue;
            SearchLine& line = result.lines.emplace_back(SearchLine{move.line.score, turns_of(move)});
            if (is_decisive(line.score)) {
                tree_.finish_line(line.moves);
            } else {
                line.score -= move.bonus;
            }
        }
        return result;
    }

    Tree<Board> tree_;
    int first_window_;
};

/// Lazy SMP: the helpers search the same position, and all that the first thread gets from them is in the TT.
template <class Board>
class Team final : public Searcher {
public:
    Team(const Tables<typename Board::Bits>& tables, const Weights& weights, HashTable tt,
         const SearchParameters& parameters, int threads, const Probing& probing) {
        for (int i = 1; i < threads; ++i)
            members_.emplace_back(tables, weights, tt.shared(), parameters, probing);
        members_.emplace_front(tables, weights, std::move(tt), parameters, probing);
    }

    void clear() override {
        for (IterativeDeepening<Board>& member : members_) member.clear();
    }

    SearchReport search(const Game& game, const SearchRequest& request) override {
        if (members_.size() == 1 || game.legal_moves().empty())
            return members_.front().search(game, request, nullptr, [] {});
        std::atomic<std::uint64_t> tally = 0;
        SearchSignals signals;
        const SearchRequest help{.limits = {}, .only_moves = request.only_moves, .signals = &signals};
        std::vector<std::jthread> helpers;
        for (std::size_t i = 1; i < members_.size(); ++i) {
            helpers.emplace_back([&, i](const std::stop_token& token) {
                const std::stop_callback relay(token, [&] { signals.stop = true; });
                members_[i].search(game, help, &tally, [] {});
            });
        }
        return members_.front().search(game, request, &tally, [&] { helpers.clear(); });
    }

private:
    std::deque<IterativeDeepening<Board>> members_;
};

}  // namespace

std::unique_ptr<Searcher> Searcher::create(const Weights& weights, std::size_t hash_bytes,
                                           const SearchParameters& parameters) {
    return create(weights, hash_bytes, parameters, 1);
}

std::unique_ptr<Searcher> Searcher::create(const Weights& weights, std::size_t hash_bytes,
                                           const SearchParameters& parameters, int threads) {
    return create(weights, hash_bytes, parameters, threads, Probing());
}

std::unique_ptr<Searcher> Searcher::create(const Weights& weights, std::size_t hash_bytes,
                                           const SearchParameters& parameters, int threads,
                                           const Probing& probing) try {
    return std::visit(
        [&]<class Compiled>(const std::shared_ptr<const Compiled>& tables) -> std::unique_ptr<Searcher> {
            return std::make_unique<Team<typename Compiled::Board>>(*tables, weights, HashTable(hash_bytes),
                                                                    parameters, threads, probing);
        },
        weights.variant()->tables());
} catch (const std::bad_alloc&) {
    throw std::runtime_error(
        fmt::format("out of memory for a Hash of {} MB; choose a smaller one", hash_bytes >> 20));
}

int plies_to_win_within(const Game& game, int turns) {
    const Setup setup = game.setup();
    return game.rules().turns.moves_in(setup.turn, 2 * turns - 1) - setup.moves_made + 1;
}

int turns_to_end(const Game& game, const SearchLine& line) {
    int plies = kWin - std::abs(line.score);
    if (!game.rules().turns.are_series()) return (plies + 1) / 2;
    // The plies follow the line as far as it goes, as a check may end a turn.
    Game later = game;
    int turns = 0;
    for (auto move = line.moves.begin(); plies > 0 && move != line.moves.end(); --plies, ++move) {
        later.play(*move);
        turns += !later.continues_turn();
    }
    const Setup setup = later.setup();
    int more = 0;
    while (later.rules().turns.moves_in(setup.turn, more) < plies + setup.moves_made) ++more;
    return (turns + more + 1) / 2;
}

int node_cost_percent(const Weights& weights) {
    constexpr int kForInputs = 15;
    constexpr int kUnitsAPercent = 16;
    return weights.network() ? 100 + kForInputs + weights.network()->width() / kUnitsAPercent : 100;
}

std::size_t hash_bytes_for(std::uint64_t nodes_per_move) {
    constexpr std::uint64_t kBytesPerNode = 160;
    return std::clamp<std::uint64_t>(nodes_per_move, 512, 1 << 19) * kBytesPerNode;
}

}  // namespace fairylab
