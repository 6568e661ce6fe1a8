#include "tuner/texel/tuning_data.hpp"

#include <limits>
#include <numeric>
#include <unordered_map>
#include <utility>

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/game_files.hpp"
#include "selfplay/formats/quiet.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "support/text.hpp"
#include "support/text_lines.hpp"

namespace fairylab {
namespace {

/// In other people's games, the first plies are mostly from a book.
constexpr int kBookPlies = 8;

/// A count that never grows in the course of a game, unless captured pieces come back.
int reserves_in(const Game& game) {
    const Rules& rules = game.rules();
    const int occupied = game.visit([](const auto& position) { return position.occupied().count(); });
    if (rules.drops.free) return -occupied;
    if (rules.drops.captures_to_hand || (!rules.plays_from_hand() && !rules.walls.exist())) return occupied;
    const Setup setup = game.setup();
    return occupied +
           2 * (std::reduce(setup.hands.begin(), setup.hands.end()) - static_cast<int>(setup.walls.count()));
}

/// The reader's linear weights are all zero.
float offset_of(FeatureReader& reader, const Game& game) {
    return static_cast<float>(sign(game.side_to_move()) * reader.evaluate(game));
}

/// A line of a list, and what was made of it.
struct ListedPosition {
    std::string place;
    std::string line;
    std::string fault{};
    int reserves = 0;
    Dataset::Label label{};
    std::optional<std::vector<Feature>> features{};  ///< empty if the position is not quiet

    void read(const VariantPtr& variant, FeatureReader& reader) {
        const PositionLine parts(line);
        const Game game(variant, parts.fen);
        const auto result = static_cast<float>(parts.result());
        label = {0, static_cast<float>(game.phase()), result, result, offset_of(reader, game)};
        reserves = reserves_in(game);
        if (!game.in_check() && !game.outcome() && game.halfmove_clock() <= kLongestShuffleTunedOn)
            features = reader.features(game);
    }
};

class DataReader {
public:
    DataReader(VariantPtr variant, const Catalogue& catalogue, Strictness strictness,
               std::function<Weights(const TuningData&)> start, Monitor& monitor)
        : rules_(std::move(variant), catalogue),
          strictness_(strictness),
          start_(std::move(start)),
          monitor_(monitor) {}

    void read_logs(std::span<const Path> logs) {
        std::unordered_map<std::uint64_t, std::uint32_t> numbers;
        read_evidence(logs, monitor_, [&](const LoggedGame& logged) {
            data.variant = rules_.of_log(logged);
            if (data.games++ == 0) data.first_weights = logged.run->self_play_weights();
            const auto [entry, is_new] = numbers.try_emplace(logged.group(), groups_);
            groups_ += is_new;
            const std::uint32_t group = entry->second;
            const double result = white_score(logged.record.result);
            logged.replay([&](const Game& game, Move move, const Ply& ply) {
                if (!is_quiet(game, move, ply)) return;
                // Another engine's centipawns are on a scale of its own.
                const double own = expected_score(sign(game.side_to_move()) * ply.score.value_or(0));
                add(group, game, result, logged.run->has_outside_engine ? result : own);
            });
        });
    }

    void read_games(const Path& path) {
        read_pgn_evidence(
            path, rules_, monitor_,
            [&](const PgnGame& pgn, double score) {
                data.variant = pgn.game.variant();
                add_game(pgn.game, score);
            },
            strictness_);
    }

    void read_positions(const Path& path) {
        constexpr std::size_t kLinesABatch = 2048;
        data.variant = rules_.of_tag("");
        choose_network();
        monitor_.note(
            fmt::format("{}: reading positions of {}; if they were shuffled, the held-out gain will flatter",
                        path.string(), data.variant->name()));
        TextLines lines(path);
        std::vector<ListedPosition> batch;
        last_reserves_ = std::numeric_limits<int>::min();
        monitor_.begin("reading", "positions", 0, 0);
        Skips skips(path, "lines", strictness_, monitor_);
        while (const auto raw = lines.next()) {
            if (auto line = position_line(*raw)) batch.push_back({lines.place(), std::move(*line)});
            if (batch.size() == kLinesABatch) add_batch(batch, skips);
        }
        add_batch(batch, skips);
        skips.finish();
        monitor_.end();
    }

    TuningData data;

private:
    void choose_network() {
        if (const auto start = std::exchange(start_, nullptr)) data.network = start(data).network();
    }

    FeatureReader& reader() {
        std::unique_ptr<FeatureReader>& own = readers_.local();
        if (!own) own = FeatureReader::create(Weights(data.variant).with_network(data.network));
        return *own;
    }

    void add(std::uint32_t group, const Game& game, double result, double searched) {
        if (game.halfmove_clock() > kLongestShuffleTunedOn) return;
        choose_network();
        data.part(group).add({group, static_cast<float>(game.phase()), static_cast<float>(result),
                              static_cast<float>(searched), data.network ? offset_of(reader(), game) : 0},
                             reader().features(game));
    }

    void add_game(const Game& played, double result) {
        Game game(data.variant, played.start_fen());
        // Games that begin alike, as the two of a match's pair do, are held out together.
        const auto book = played.keys().first(std::min<std::size_t>(played.keys().size(), kBookPlies + 1));
        const auto [entry, is_new] = openings_.try_emplace(book.back(), groups_);
        groups_ += is_new;
        ++data.games;
        for (const Move move : played.moves()) {
            if (std::ssize(game.moves()) >= kBookPlies && is_calm(game, move))
                add(entry->second, game, result, result);
            game.play(move);
        }
    }

    void add_batch(std::vector<ListedPosition>& batch, Skips& skips) {
        monitor_.throw_if_stopped();
        tbb::parallel_for(std::size_t{0}, batch.size(), [&](std::size_t i) {
            try {
                batch[i].read(data.variant, reader());
            } catch (const InputError& error) {
                batch[i].fault = error.what();  // so that the first is named, whichever thread finds it
            }
        });
        for (ListedPosition& position : batch) {
            if (!position.fault.empty()) {
                skips.skip_bad(position.place + ": " + position.fault);
                continue;
            }
            skips.keep();
            // A list does not name its games. But within one the result stays, and no piece comes back.
            const bool is_new_game =
                position.reserves > last_reserves_ || position.label.result != last_result_;
            last_reserves_ = position.reserves;
            last_result_ = position.label.result;
            groups_ += is_new_game;
            data.games += is_new_game;
            position.label.group = groups_ - 1;
            if (position.features) data.part(position.label.group).add(position.label, *position.features);
            monitor_.advance();
        }
        batch.clear();
    }

    SharedRules rules_;
    Strictness strictness_;
    std::function<Weights(const TuningData&)> start_;
    Monitor& monitor_;
    tbb::enumerable_thread_specific<std::unique_ptr<FeatureReader>> readers_;

    std::unordered_map<std::uint64_t, std::uint32_t> openings_;
    std::uint32_t groups_ = 0;
    int last_reserves_ = 0;
    float last_result_ = 0;
};

}  // namespace

Dataset& TuningData::part(std::size_t group_number) {
    const std::size_t turn = group_number % 10;
    return turn == 4 ? validation : turn == 9 ? test : training;
}

TuningData read_tuning_data(std::span<const Path> files, Monitor& monitor, VariantPtr variant,
                            const Catalogue& catalogue, Strictness strictness) {
    return read_tuning_data(files, monitor, std::move(variant), catalogue, strictness, nullptr);
}

TuningData read_tuning_data(std::span<const Path> files, Monitor& monitor, VariantPtr variant,
                            const Catalogue& catalogue, Strictness strictness,
                            const std::function<Weights(const TuningData&)>& start) {
    auto sources = files_by_kind(files);
    DataReader reader(std::move(variant), catalogue, strictness, start, monitor);
    if (sources.contains(FileKind::Ours)) reader.read_logs(sources[FileKind::Ours]);
    for (const Path& path : sources[FileKind::Pgn]) reader.read_games(path);
    for (const Path& path : sources[FileKind::Positions]) reader.read_positions(path);
    if (reader.data.games == 0)
        refuse("{}: there are no finished games or labelled positions", files.front().string());
    return std::move(reader.data);
}

}  // namespace fairylab
