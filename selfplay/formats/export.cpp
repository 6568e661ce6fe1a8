#include "selfplay/formats/export.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "engine/board/notation.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/pgn.hpp"
#include "selfplay/formats/quiet.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

struct LabelledPosition {
    const LoggedGame& source;
    std::uint64_t game_number;  ///< counted among all the games exported
    const Game& game;
    Move move;
    Ply ply;
};

Ply rescaled(Ply ply, int scale) {
    if (ply.score && !is_decisive(*ply.score)) {
        const auto scaled = std::lround(static_cast<double>(*ply.score) * scale / ExportOptions::kOwnScale);
        ply.score = std::clamp(static_cast<int>(scaled), -kLargestEvaluation, kLargestEvaluation);
    }
    return ply;
}

std::string epd_entry(const LabelledPosition& at) {
    const std::string score = at.ply.score ? fmt::format(" {};", epd_score(*at.ply.score)) : "";
    return fmt::format("{} sm {};{} c9 \"{}\";\n", epd_fields(at.game), to_san(at.game, at.move), score,
                       name_of(at.source.record.result));
}

std::string csv_entry(const LabelledPosition& at) {
    // A spreadsheet would run a FEN or a drop that starts with a promoted piece as a formula.
    const auto cell = [](const std::string& text) {
        const std::string safe = text.starts_with('+') ? ' ' + text : text;
        return text.find(',') == std::string::npos ? safe
                                                   : '"' + safe + '"';  // a move with a wall has a comma
    };
    return fmt::format("{},{},{},{},{},{}\n", at.game_number, at.game.moves().size(), cell(at.ply.fen),
                       cell(at.ply.move), at.ply.score ? std::to_string(*at.ply.score) : "",
                       white_score(at.source.record.result));
}

std::string plain_entry(const LabelledPosition& at) {
    return fmt::format("fen {}\nmove {}\nscore {}\nply {}\nresult {}\ne\n", at.ply.fen, at.ply.move,
                       at.ply.score.value_or(0), at.game.moves().size(),
                       half_points(at.source.record.result, at.game.side_to_move()) - 1);
}

struct Format {
    std::string_view extension;
    std::string (*position_entry)(const LabelledPosition&);  ///< null for whole games
    std::string_view header{};
    bool needs_score = false;
};

const Format& format_of(const Path& output) {
    static constexpr std::array<Format, 4> kFormats{{{".pgn", nullptr},
                                                     {".epd", epd_entry},
                                                     {".csv", csv_entry, "game,ply,fen,move,score,result\n"},
                                                     {".plain", plain_entry, "", true}}};
    const auto* format =
        std::ranges::find(kFormats, to_lower(output.extension().string()), &Format::extension);
    if (format == kFormats.end())
        refuse("{}: the name must end in .pgn, .epd, .csv, .plain or .jsonl", output.string());
    return *format;
}

/// Passes entries to the file, through the filters that need to see them all.
class Selection {
public:
    Selection(AtomicFile& file, const ExportOptions& options)
        : file_(file), options_(options), random_(options.seed) {}

    template <class Entry>
    void offer(std::uint64_t identity, Entry entry) {
        if (options_.unique && !seen_.insert(identity).second) return;
        const std::uint64_t number = offered_++;
        if (!options_.sample) {
            file_.write(entry());
        } else if (number < *options_.sample) {
            reservoir_.emplace_back(number, entry());
        } else if (const std::size_t slot = random_.below(offered_); slot < reservoir_.size()) {
            reservoir_[slot] = {number, entry()};
        }
    }

    /// Returns the number of entries written.
    std::uint64_t finish() {
        std::ranges::sort(reservoir_);
        for (const auto& [number, entry] : reservoir_) file_.write(entry);
        return options_.sample ? reservoir_.size() : offered_;
    }

private:
    AtomicFile& file_;
    const ExportOptions& options_;
    Random random_;
    std::unordered_set<std::uint64_t> seen_;
    std::vector<std::pair<std::uint64_t, std::string>> reservoir_;
    std::uint64_t offered_ = 0;
};

/// Writes a log again, with every position spelt out.
ExportTotals export_as_log(std::span<const Path> logs, const Path& output, const ExportOptions& options,
                           Monitor& monitor) {
    if (options.quiet_only || options.unique || options.sample || options.scale != ExportOptions::kOwnScale)
        refuse("{}: a log holds whole runs, so nothing can be selected or scaled", output.string());
    AtomicFile file(output);
    ExportTotals totals{0, "games"};
    std::string run;
    read_games(logs, monitor, [&](const LoggedGame& game) {
        if (std::exchange(run, game.run->hash) != game.run->hash) file.write(game.run->line);
        file.write(to_line(game.record));
        ++totals.count;
    });
    monitor.kept_backup(file.commit());
    return totals;
}

}  // namespace

ExportTotals export_logs(std::span<const Path> logs, const Path& output, const ExportOptions& options,
                         Monitor& monitor) {
    if (same_ignoring_case(output.extension().string(), ".jsonl"))
        return export_as_log(logs, output, options, monitor);
    const Format& format = format_of(output);
    const bool whole_games = format.position_entry == nullptr;
    if (whole_games && options.quiet_only)
        refuse("--quiet-positions selects positions, but PGN holds whole games");
    if (whole_games && options.scale != ExportOptions::kOwnScale)
        refuse("--scale is for the scores of positions, but PGN holds whole games");
    AtomicFile file(output);
    file.write(format.header);
    Selection selection(file, options);
    VariantPtr variant;
    std::string definition;
    std::uint64_t game_number = 0;
    read_games(logs, monitor, [&](const LoggedGame& logged) {
        if (whole_games) {
            if (variant != logged.run->variant)
                definition = definition_for_pgn(*(variant = logged.run->variant));
            return selection.offer(logged.identity(), [&] { return to_pgn(logged, definition); });
        }
        // A position does not name its variant, so all the games must have the same rules.
        if (!variant) variant = logged.run->variant;
        require_same_rules(*variant, logged);
        logged.replay([&](const Game& game, Move move, const Ply& ply) {
            if ((options.quiet_only && !is_quiet(game, move, ply)) || (format.needs_score && !ply.score))
                return;
            selection.offer(game.keys().back(), [&] {
                return format.position_entry({logged, game_number, game, move, rescaled(ply, options.scale)});
            });
        });
        ++game_number;
    });
    const std::uint64_t count = selection.finish();
    if (count == 0)
        refuse("no position of the logs passes the filter, so {} was not written", output.string());
    monitor.kept_backup(file.commit());
    return {count, whole_games ? "games" : "positions"};
}

}  // namespace fairylab
