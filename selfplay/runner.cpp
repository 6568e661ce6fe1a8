#include "selfplay/runner.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "selfplay/referee.hpp"

namespace fairylab {
namespace {

/// Finished games wait for earlier ones. This many a thread keeps the cores busy past one long game,
/// and bounds the memory.
constexpr std::size_t kGamesInFlightPerThread = 16;

struct PlayedGame {
    GameRecord record;
    std::string encoded;
};

}  // namespace

RunTotals play_run(const RunSettings& settings, const RunOrder& order, Monitor& monitor,
                   const std::function<void(const GameRecord&)>& on_game) {
    const auto report = [&](const GameRecord& game) {
        if (on_game && game.index < order.games) on_game(game);
    };
    std::optional<LogWriter> log;
    if (order.log) log.emplace(*order.log, settings, monitor, report);
    RunTotals totals{.stored = log ? log->first_missing() : 0};
    if (totals.stored >= order.games) return totals;

    tbb::enumerable_thread_specific<Referee> referees([&] { return Referee(settings); });
    std::uint64_t next_index = totals.stored;
    const auto number = [&](tbb::flow_control& flow) {
        if (next_index >= order.games) flow.stop();
        return next_index++;
    };
    const auto play = [&](std::uint64_t index) {
        PlayedGame game{referees.local().play(index, monitor), ""};
        if (log) game.encoded = log->encode(game.record);
        return game;
    };
    const auto store = [&](const PlayedGame& game) {
        monitor.throw_if_stopped();
        if (log) log->append(game.encoded);
        report(game.record);
        ++totals.played;
        monitor.advance();
    };
    monitor.begin(order.task, "games", totals.stored, order.games);
    tbb::parallel_pipeline(kGamesInFlightPerThread * tbb::this_task_arena::max_concurrency(),
                           tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, number) &
                               tbb::make_filter<std::uint64_t, PlayedGame>(tbb::filter_mode::parallel, play) &
                               tbb::make_filter<PlayedGame, void>(tbb::filter_mode::serial_in_order, store));
    monitor.end();
    if (log) log->flush_to_disk();
    for (const Referee& referee : referees) totals.search_time += referee.search_time();
    return totals;
}

}  // namespace fairylab
