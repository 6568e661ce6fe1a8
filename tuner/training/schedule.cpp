#include "tuner/training/schedule.hpp"

#include <cmath>

#include "engine/board/notation.hpp"
#include "jobs/store.hpp"
#include "selfplay/runs/referee.hpp"

namespace fairylab {
namespace {

/// The cost of a node of self-play near this position. The figures are a fit to the times of 122 games, which
/// it misses by a fifth as a rule.
template <class Bits>
double nanoseconds_a_node(const Position<Bits>& position, std::size_t turns) {
    const Tables<Bits>& tables = position.tables();
    double nanoseconds = 300 + 10.5 * position.all_pieces().count();
    if (Bits::kSquares > 64) nanoseconds *= 1.25;
    if (!tables.trail_families.empty() || tables.rules.flipping != Enclosure::None) nanoseconds *= 1.3;
    return nanoseconds + 9 * static_cast<double>(tables.goals.shapes.size()) +
           0.35 * static_cast<double>(turns);
}

}  // namespace

std::vector<int> Period::parts() const {
    constexpr int kLeastPart = 30;
    constexpr int kMostParts = 64;
    // A round lasts about a quarter of the time before it.
    const int usual = std::max(kLeastPart, from / 4 / kMostParts);
    const int total = std::max(static_cast<int>(seconds_of_play() - 2 * seconds_of_match()), 1);
    std::vector parts(std::max(total / usual, 1), usual);
    parts.back() = total - usual * static_cast<int>(parts.size() - 1);
    return parts;
}

std::vector<Period> periods_within(int seconds) {
    std::vector ends{15, 30, 60, 90, 120, 180, 240, 300, 450, 600, 900, 1200, 1500, 1800, 2400, 3000, 3600};
    while (ends.back() < seconds) ends.push_back(ends.back() / 240 * 300);
    std::vector<Period> periods;
    int from = 0;
    for (const int to : ends) {
        // Or the last round would be too short to tell anything.
        if (to <= seconds - seconds / 8 && to < seconds) periods.push_back({std::exchange(from, to), to});
    }
    periods.push_back({from, seconds});
    return periods;
}

TrainingPace::TrainingPace(const Weights& weights, std::uint64_t nodes) {
    constexpr std::uint64_t kGames = 16;
    constexpr std::uint64_t kNodes = 100;
    RunSettings settings = jobs::self_play(Purpose::Tuning, weights, kDefaultSeed, kNodes);
    settings.compact = true;
    const Monitor silent;
    Referee referee(settings, silent);
    double nanoseconds = 0;
    double plies = 0;
    for (std::uint64_t number = 0; number < kGames; ++number) {
        const GameRecord record = referee.play(number);
        Game game(weights.variant(), record.start_fen);
        for (const Ply& ply : record.plies) {
            nanoseconds += game.visit([&](const auto& position) {
                return nanoseconds_a_node(position, game.legal_moves().size());
            });
            game.play(parse_uci(game, ply.move));
            ++plies;
        }
    }
    plies_ = plies / kGames;
    seconds_a_search_ = 1e-9 * nanoseconds / plies * static_cast<double>(nodes);
}

std::uint64_t TrainingPace::games_in(double seconds, double plies, int cost_percent) const {
    constexpr double kSecondsAGame = 1e-4;
    constexpr double kSecondsAPly = 2e-6;
    const double one = kSecondsAGame + plies * (kSecondsAPly + seconds_a_search_ * cost_percent / 100);
    return 2 * std::max<std::uint64_t>(std::llround(seconds / one / 2), 1);
}

}  // namespace fairylab
