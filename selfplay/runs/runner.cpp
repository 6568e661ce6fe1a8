#include "selfplay/runs/runner.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include "selfplay/logs/log_reader.hpp"
#include "selfplay/runs/in_order.hpp"
#include "selfplay/runs/referee.hpp"
#include "support/json.hpp"

namespace fairylab {
namespace {

struct PlayedGame {
    GameRecord record;
    std::string encoded;
};

void warn_of_forfeit(const RunSettings& settings, const GameRecord& game, Monitor& monitor) {
    const std::size_t loser = game.half_points_of_first_player() == 0 ? 0 : settings.players.size() - 1;
    monitor.warn(
        fmt::format("{} forfeits game {}: {}", settings.players[loser].name, game.index, game.forfeit_cause));
}

/// A log that began with the linear weights goes on with them, unless others are chosen.
RunSettings as_begun_in(const Path& log, const RunSettings& wanted) {
    if (std::error_code none_yet; !is_regular_file(log, none_yet)) return wanted;
    LogReader reader(log);
    reader.next();
    if (reader.runs().empty()) return wanted;
    const RunSettings former = with_former_defaults(wanted);
    return reader.runs().back()->difference_from(LoggedRun(run_record(former))) ? wanted : former;
}

}  // namespace

RunTotals play_run(const RunSettings& wanted, const RunOrder& order, Monitor& monitor,
                   const std::function<void(const GameRecord&)>& on_game) {
    const RunSettings settings = order.log ? as_begun_in(order.log->path, wanted) : wanted;
    if (settings.openings.starts.empty()) refuse_if_over(Game(settings.variant));
    const std::uint64_t last_opening = (order.games - 1) / settings.players.size();
    if (const auto openings = settings.openings.count(); openings && last_opening >= *openings) {
        monitor.warn("there are not enough openings, so some come round again; repeats add no evidence");
    }
    bool enough = false;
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

    const auto play = [&](std::uint64_t number) {
        PlayedGame game{referees.local().play(totals.stored + number), ""};
        if (log) game.encoded = log->encode(game.record);
        return game;
    };
    const auto keep = [&](const PlayedGame& game) {
        monitor.throw_if_stopped();
        if (log) log->append(game.encoded);
        if (game.record.forfeited()) warn_of_forfeit(settings, game.record, monitor);
        report(game.record);
        ++totals.played;
        monitor.advance();
        return !enough;
    };
    monitor.begin(order.task, "games", totals.stored, order.games);
    in_order(order.games - totals.stored, play, keep);
    monitor.end();
    if (log) log->flush_to_disk();
    for (const Referee& referee : referees) totals.search_time += referee.search_time();
    return totals;
}

}  // namespace fairylab
