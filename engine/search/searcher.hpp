#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/endings/probing.hpp"
#include "engine/eval/weights.hpp"
#include "engine/search/parameters.hpp"
#include "engine/search/score.hpp"

namespace fairylab {

using Milliseconds = std::chrono::duration<double, std::milli>;

/// The clock of the side to move.
struct ClockState {
    Milliseconds remaining{};
    Milliseconds increment{};
    int moves_to_go = 0;  ///< 0 if the time must last for the rest of the game
};

/// The search ends at the first limit that it meets. It always has a move, though perhaps an unsearched one.
struct SearchLimits {
    std::optional<std::uint64_t> nodes{};
    std::optional<int> depth{};
    std::optional<Milliseconds> move_time{};
    std::optional<ClockState> clock{};
    std::optional<int> mate{};  ///< a win within so many turns is enough, and none is overlooked
};

/// Lets another thread steer a search.
struct SearchSignals {
    std::atomic<bool> stop = false;
    std::atomic<bool> pondering = false;  ///< the time limits wait while this is set
};

struct SearchLine {
    int score = -kInfinity;
    std::vector<Move> moves;
};

struct SearchReport {
    std::vector<SearchLine> lines;  ///< the best line is first
    int depth = 0;
    std::uint64_t nodes = 0;  ///< counts the moves made
    Milliseconds elapsed{};

    [[nodiscard]] Move best_move() const { return lines.front().moves.front(); }
    [[nodiscard]] int score() const { return lines.front().score; }
};

struct SearchRequest {
    SearchLimits limits;
    int lines = 1;
    std::vector<Move> only_moves{};  ///< UCI's searchmoves; empty for all moves

    /// Each root move gets a random bonus of up to this much, so any move that near the best may win.
    int noise = 0;
    std::uint64_t noise_seed = 0;

    const SearchSignals* signals = nullptr;
    std::function<void(const SearchReport&)> on_iteration{};
};

/// Owns all the state of a search, so any number can run side by side. Under node or depth limits, its
/// answers depend only on what it has been asked since `clear`.
class Searcher {
public:
    static std::unique_ptr<Searcher> create(const Weights& weights, std::size_t hash_bytes,
                                            const SearchParameters& parameters = {});
    /// One that searches on several threads, whose answers then depend on their timing too.
    static std::unique_ptr<Searcher> create(const Weights& weights, std::size_t hash_bytes,
                                            const SearchParameters& parameters, int threads);
    /// One that also uses tables of endings. Against time it does not wait for those that are still unsolved.
    static std::unique_ptr<Searcher> create(const Weights& weights, std::size_t hash_bytes,
                                            const SearchParameters& parameters, int threads,
                                            const Probing& probing);
    virtual ~Searcher() = default;

    virtual void clear() = 0;

    /// The game must be of the weights' variant, and have a legal move.
    virtual SearchReport search(const Game& game, const SearchRequest& request) = 0;
};

/// The most plies that a win within so many of the mover's turns can take. The reply that follows them may be
/// the move that loses.
int plies_to_win_within(const Game& game, int turns);

/// For a line with a decisive score, the winner's turns until the game ends, as in "mate in 3".
int turns_to_end(const Game& game, const SearchLine& line);

inline constexpr int kMostHashMegabytes = 16'384;
inline constexpr int kMostSearchThreads = 256;

/// What a node costs with these weights, in percent of one without a network. The rate is fixed, so that
/// matches at equal cost give the same games on every machine.
int node_cost_percent(const Weights& weights);

/// A TT size that holds the last several moves' searches, and is still cheap to clear for each game.
std::size_t hash_bytes_for(std::uint64_t nodes_per_move);

}  // namespace fairylab
