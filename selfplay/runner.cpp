#include "selfplay/runner.hpp"

#include <exception>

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
    std::exception_ptr failure;
};

/// No exception may leave a stage of the pipeline, which would leak the games that wait their turn.
std::exception_ptr failure_of(const std::function<void()>& action) {
    try {
        action();
        return nullptr;
    } catch (...) {
        return std::current_exception();
    }
}

void warn_of_forfeit(const RunSettings& settings, const GameRecord& game, Monitor& monitor) {
    const std::size_t loser = game.half_points_of_first_player() == 0 ? 0 : settings.players.size() - 1;
    monitor.warn(
        fmt::format("{} forfeits game {}: {}", settings.players[loser].name, game.index, game.forfeit_cause));
}

}  // namespace

RunTotals play_run(const RunSettings& settings, const RunOrder& order, Monitor& monitor,
                   const std::function<void(const GameRecord&)>& on_game) {
    const std::uint64_t last_opening = (order.games - 1) / settings.players.size();
    if (const auto openings = settings.openings.count(); openings && last_opening >= *openings) {
        monitor.warn("there are not enough openings, so some come round again; repeats add no evidence");
    }
    std::atomic<bool> enough = false;
    const auto report = [&](const GameRecord& game) {
        if (game.index >= order.games || enough) return;
        if (on_game) on_game(game);
        enough = order.enough && order.enough();
    };
    std::optional<LogWriter> log;
    if (order.log) log.emplace(*order.log, settings, monitor, report);
    RunTotals totals{.stored = log ? log->first_missing() : 0};
    if (totals.stored >= order.games || enough) return totals;

    tbb::enumerable_thread_specific<Referee> referees([&] { return Referee(settings, monitor); });
    referees.local().check_players();
    if (log) log->prepare_to_append(monitor);

    std::uint64_t next_index = totals.stored;
    const auto number = [&](tbb::flow_control& flow) {
        if (next_index >= order.games || enough) flow.stop();
        return next_index++;
    };
    const auto play = [&](std::uint64_t index) {
        PlayedGame game;
        if (enough) return game;
        game.failure = failure_of([&] {
            game.record = referees.local().play(index);
            if (log) game.encoded = log->encode(game.record);
        });
        return game;
    };
    const auto keep = [&](const PlayedGame& game) {
        if (game.failure) std::rethrow_exception(game.failure);
        monitor.throw_if_stopped();
        if (log) log->append(game.encoded);
        if (game.record.forfeited()) warn_of_forfeit(settings, game.record, monitor);
        report(game.record);
        ++totals.played;
        monitor.advance();
    };

    std::exception_ptr failure;
    const auto store = [&](const PlayedGame& game) {
        if (enough) return;
        failure = failure_of([&] { keep(game); });
        if (failure) enough = true;
    };
    monitor.begin(order.task, "games", totals.stored, order.games);
    tbb::parallel_pipeline(kGamesInFlightPerThread * tbb::this_task_arena::max_concurrency(),
                           tbb::make_filter<void, std::uint64_t>(tbb::filter_mode::serial_in_order, number) &
                               tbb::make_filter<std::uint64_t, PlayedGame>(tbb::filter_mode::parallel, play) &
                               tbb::make_filter<PlayedGame, void>(tbb::filter_mode::serial_in_order, store));
    if (failure) std::rethrow_exception(failure);
    monitor.end();
    if (log) log->flush_to_disk();
    for (const Referee& referee : referees) totals.search_time += referee.search_time();
    return totals;
}

}  // namespace fairylab
