#pragma once

#include <atomic>

#include "engine/search/searcher.hpp"
#include "fairylab/board.hpp"

namespace fairylab {

/// Searches the positions of one variant, on the calling thread and one at a time. Any number of engines may
/// run side by side. Under limits of nodes or depth, its answers depend only on what it was asked since
/// `clear`.
class Engine {
public:
    static constexpr int kUsualHashMegabytes = 16;

    /// It plays with the variant's default weights.
    explicit Engine(const VariantPtr& variant);
    explicit Engine(const Weights& weights, int hash_megabytes = kUsualHashMegabytes);

    /// Searches until it meets the first of the limits. `on_depth` sees the best line of each finished depth.
    SearchReport search(const Board& board, const SearchLimits& limits,
                        const std::function<void(const SearchReport&)>& on_depth = {});

    /// The same with several lines, chosen first moves, or signals by which another thread stops the search.
    /// With signals it needs no limit.
    SearchReport analyse(const Board& board, const SearchRequest& request);

    /// Forgets all earlier searches.
    void clear();

private:
    Weights weights_;
    std::size_t hash_bytes_;
    std::unique_ptr<Searcher> searcher_;  ///< made by the first search
    std::atomic<bool> is_busy_ = false;
};

}  // namespace fairylab
