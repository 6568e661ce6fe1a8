// Measures a network's cost to the search, and its trainer's speed and memory. docs/benchmarks.md describes
// each measure. Run it on an idle machine.

#include <oneapi/tbb/task_arena.h>

#include "engine/eval/weights_file.hpp"
#include "engine/search/searcher.hpp"
#include "jobs/damage.hpp"
#include "stopwatch.hpp"
#include "tuner/network/fit.hpp"
#include "tuner/network/lessons.hpp"

namespace fairylab {
namespace {

/// The two take turns on positions of the log, so that a change in the machine's speed touches both alike.
double share_of_linear_speed(const Weights& model, const Path& log) {
    constexpr int kPositions = 200;
    const std::array searchers{Searcher::create(model, 16 << 20),
                               Searcher::create(model.with_network(nullptr), 16 << 20)};
    std::array<double, 2> nodes{};
    std::array<Milliseconds, 2> times{};
    LogReader reader(log);
    Random random(1);
    for (int i = 0; i < kPositions; ++i) {
        const GameRecord record = reader.next().value();
        const LoggedGame logged(reader.runs().back(), record);
        const Game game = played(Game(model.variant(), record.start_fen),
                                 std::span(logged.moves).first(random.below(logged.moves.size())));
        for (const int side : {0, 1}) {
            const SearchReport report = searchers[side]->search(game, {.limits = {.nodes = 20'000}});
            nodes[side] += static_cast<double>(report.nodes);
            times[side] += report.elapsed;
        }
    }
    return nodes[0] / nodes[1] * (times[1] / times[0]);
}

bool benchmark_network(const Weights& model, const Path& log) {
    constexpr int kRepeats = 5;
    const Monitor monitor;
    const NetworkInputs inputs(model.variant()->rules());
    const auto lessons_of = [&](std::size_t copies) {
        return NetworkLessons(std::vector(copies, LogPart{log, jobs::games_in(log)}), model, "samples.part",
                              monitor);
    };
    const auto rate_on = [&](NetworkLessons& lessons, int threads) {
        const Stopwatch watch;
        tbb::task_arena(threads).execute([&] { fit_network(inputs, lessons.training, {}, monitor); });
        return static_cast<double>(lessons.training.size()) / watch.seconds();
    };
    NetworkLessons few = lessons_of(2);
    rate_on(few, 2);
    const double peak_of_few = peak_bytes();
    NetworkLessons many = lessons_of(20);
    std::array<double, 2> rates{};
    for (int turn = 0; turn < 2 * kRepeats; ++turn) rates[turn % 2] += rate_on(many, 1 + turn % 2) / kRepeats;
    const double growth = peak_bytes() / peak_of_few;
    fmt::print(
        "The trainer at 32 units: {:.2f} million positions a second on one core (target 2), and {:.2f} times "
        "that on two (1.8)\n",
        rates[0] / 1e6, rates[1] / rates[0]);
    fmt::print("Its peak memory: {:.0f} MB for {} positions, and {:.0f} MB for {}\n", peak_of_few / 1e6,
               few.training.size(), peak_bytes() / 1e6, many.training.size());
    const double share = share_of_linear_speed(model, log);
    fmt::print(
        "The search with {} units: {:.0f}% of its linear nodes a second (target 70); gates take it for {}%\n",
        model.network()->units_a_side(), 100 * share, 10'000 / node_cost_percent(model));
    return rates[0] >= 2e6 && rates[1] >= 1.8 * rates[0] && growth < 1.1 && share >= 0.7;
}

}  // namespace
}  // namespace fairylab

int main(int count, char** arguments) {
    using namespace fairylab;
    try {
        if (count != 4) refuse("usage: network_benchmark VARIANT WEIGHTS LOG");
        const Weights model = read_weights_file(Catalogue().find_name_or_file(arguments[1]), arguments[2]);
        if (!model.network()) refuse("{} has no network", arguments[2]);
        return benchmark_network(model, arguments[3]) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
