#include "engine/search/bench.hpp"

#include <algorithm>

#include "engine/network/network.hpp"
#include "engine/shipped.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

std::string_view bench_file(std::string_view path) {
    return std::ranges::find(shipped_files(), path, &ShippedFile::path)->text;
}

SearchReport counted_search(Searcher& searcher, const Game& game, int depth, BenchResult& result) {
    SearchReport report = searcher.search(game, {.limits = {.depth = depth}});
    result.nodes += report.nodes;
    result.elapsed += report.elapsed;
    return report;
}

void play_timed_game(const VariantPtr& variant, BenchResult& result) {
    constexpr int kDepth = 7;
    constexpr std::size_t kPlies = 100;
    const auto searcher = Searcher::create(prior_weights(variant), 1 << 20);
    for (Game game(variant); game.moves().size() < kPlies && !game.outcome();)
        game.play(counted_search(*searcher, game, kDepth, result).best_move());
}

/// A term whose weight is zero could change unseen. The nudges go by name, so the terms' order is free.
Weights nudged_prior(const VariantPtr& variant) {
    Weights weights = prior_weights(variant);
    for (std::size_t i = 0; i < weights.layout().size(); ++i) {
        Random random(hash_text(weights.layout().names[i]));
        Weight& weight = weights[static_cast<WeightId>(i)];
        for (int* value : {&weight.opening, &weight.ending})
            *value += (*value < 0 ? -1 : 1) * static_cast<int>(1 + random.below(8));
    }
    return weights.with_network(random_network(variant->rules(), Network::kLeastWidth, 0));
}

/// A random move, so that rare rules come up, or the way back, so that positions repeat.
Move wayward_move(const Game& game, Random& random) {
    if (game.moves().size() >= 2 && random.below(3) > 0) {
        const Move last = game.moves()[game.moves().size() - 2];
        const Move back(last.to(), last.from(), MoveKind::Normal);
        if (std::ranges::count(game.legal_moves(), back) > 0) return back;
    }
    return random.pick(game.legal_moves());
}

void play_short_games(const VariantPtr& variant, BenchResult& result) {
    constexpr int kPlies = 240;
    constexpr int kPliesBetweenDeepSearches = 80;
    const auto searcher = Searcher::create(nudged_prior(variant), 1 << 14);
    Game game(variant);
    Random random(0);
    // Scores, move counts and results steer the dice, so that a change to one changes all that follows.
    const auto steer = [&](std::uint64_t value) { random = Random(random.next(), value); };
    for (int ply = 1; ply <= kPlies; ++ply) {
        steer(game.legal_moves().size());
        const bool is_deep = ply % kPliesBetweenDeepSearches == 0;
        if (is_deep || random.below(2) == 0) {
            const SearchReport report = counted_search(*searcher, game, is_deep ? 5 : 2, result);
            steer(report.score());
            game.play(report.best_move());
        } else {
            game.play(wayward_move(game, random));
        }
        if (const auto outcome = game.outcome()) {
            steer(index(outcome->result));
            game = Game(variant);
        }
    }
}

/// A capture soon leads into a table, and the side with the knight can hardly win.
void play_ending(const VariantPtr& chess, BenchResult& result) {
    constexpr std::size_t kPlies = 20;
    const auto searcher = Searcher::create(prior_weights(chess), 1 << 14, {}, 1, Probing::of(*chess));
    for (Game game(chess, "8/8/8/3n4/8/1K6/7R/k7 b - - 0 1");
         game.moves().size() < kPlies && !game.outcome();)
        game.play(counted_search(*searcher, game, 5, result).best_move());
}

}  // namespace

BenchPlan::BenchPlan() {
    const std::string_view list = bench_file("bench.txt");
    for (const std::string_view name : split_words(split_lines(list).front())) timed.emplace_back(name);
    for (const std::string_view name : split_words(list)) all.emplace_back(name);
    std::ranges::copy(catalogue.add(bench_file("bench.ini"), "bench.ini"), std::back_inserter(all));
}

std::vector<BenchResult> run_bench() {
    const BenchPlan plan;
    std::vector<BenchResult> results;
    for (const std::string& name : plan.timed)
        play_timed_game(plan.catalogue.find(name), results.emplace_back(BenchResult{name}));
    results.push_back({"every-rule"});
    for (const std::string& name : plan.all) play_short_games(plan.catalogue.find(name), results.back());
    play_ending(plan.catalogue.find("chess"), results.back());
    return results;
}

}  // namespace fairylab
