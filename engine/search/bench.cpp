#include "engine/search/bench.hpp"

#include <algorithm>

#include "engine/shipped.hpp"
#include "engine/variant/catalogue.hpp"
#include "support/text.hpp"

namespace fairylab {

std::vector<BenchResult> run_bench() {
    constexpr int kDepth = 7;
    constexpr std::size_t kPlies = 100;
    constexpr std::size_t kHashBytes = 1 << 20;
    const Catalogue catalogue;
    const auto files = shipped_files();
    std::vector<BenchResult> results;
    for (const std::string_view name :
         split_words(std::ranges::find(files, "bench.txt", &ShippedFile::path)->text)) {
        Game game(catalogue.find(name));
        const auto searcher = Searcher::create(prior_weights(game.variant()), kHashBytes);
        BenchResult result{std::string(name)};
        while (game.moves().size() < kPlies && !game.outcome()) {
            const SearchReport report = searcher->search(game, {.limits = {.depth = kDepth}});
            result.nodes += report.nodes;
            result.elapsed += report.elapsed;
            game.play(report.best_move());
        }
        results.push_back(result);
    }
    return results;
}

}  // namespace fairylab
