#include "tuner/dataset.hpp"

#include <cmath>
#include <unordered_map>

#include "selfplay/log_reader.hpp"
#include "selfplay/quiet.hpp"

namespace fairylab {

double expected_score(double centipawns) {
    return 1 / (1 + std::exp(-centipawns / kCentipawnsPerLogit));
}

Dataset& TuningData::part(std::size_t group_number) {
    const std::size_t turn = group_number % 10;
    return turn == 4 ? validation : turn == 9 ? test : training;
}

TuningData read_tuning_data(std::span<const Path> logs, Monitor& monitor) {
    // Later positions repeat the same structure, and their scores have faded towards the move limit.
    constexpr int kLongestShuffle = 30;
    TuningData data;
    std::unique_ptr<FeatureReader> reader;
    std::unordered_map<std::uint64_t, std::size_t> group_numbers;
    read_evidence(logs, monitor, [&](const LoggedGame& logged) {
        if (!data.variant) {
            data.variant = logged.run->variant;
            data.first_weights = logged.run->first_weights();
            reader = FeatureReader::create(Weights(data.variant));
        }
        require_same_rules(*data.variant, logged);
        ++data.games;
        const std::uint64_t group = logged.group();
        Dataset& part = data.part(group_numbers.emplace(group, group_numbers.size()).first->second);
        logged.replay([&](const Game& game, Move move, const Ply& ply) {
            if (!is_quiet(game, move, ply) || game.halfmove_clock() > kLongestShuffle) return;
            const double result = white_score(logged.record.result);
            // Another engine's centipawns are on a scale of its own.
            const double searched = logged.run->has_outside_engine
                                        ? result
                                        : expected_score(sign(game.side_to_move()) * ply.score.value_or(0));
            part.add({group, static_cast<float>(game.phase()), static_cast<float>(result),
                      static_cast<float>(searched)},
                     reader->features(game));
        });
    });
    return data;
}

}  // namespace fairylab
