#include "selfplay/formats/export.hpp"

#include "analysis/presets.hpp"
#include "cli/commands/commands.hpp"

namespace fairylab::cli {
namespace {

/// The rules that a folder is about: those of its plan's first variant, or else of its first log.
std::string main_rules_in(const Path& folder, std::span<const RunPtr> runs) {
    std::string rules = runs.front()->variant->hash();
    jobs::damage_of(folder, [&] { rules = read_plan(jobs::Store(folder), plan_in).subjects.front().rules; });
    return std::ranges::count(runs, rules, [](const RunPtr& run) { return run->variant->hash(); }) > 0
               ? rules
               : runs.front()->variant->hash();
}

/// Every log below a folder. A file of positions does not name their game, so it gets only one variant's.
std::vector<Path> logs_of_folder(const Call& call, const Path& folder, bool is_one_variant) {
    std::vector<Path> logs;
    std::vector<RunPtr> runs;
    for (const Path& log : jobs::logs_in(folder)) {
        if (RunPtr run = jobs::first_run_in(log)) {
            logs.push_back(log);
            runs.push_back(std::move(run));
        } else if (const auto damage = jobs::damage_of(log)) {
            call.monitor().warn(*damage + "; it is left out");
        }
    }
    if (logs.empty()) refuse("{}: the folder holds no games", folder.string());
    if (!is_one_variant && !call.has("variant")) return logs;
    std::string rules = call.has("variant") ? "" : main_rules_in(folder, runs);
    std::set<std::string> names;
    for (const RunPtr& run : runs) {
        names.insert(run->variant->name());
        if (call.has("variant") && run->variant->name() == call.text("variant")) rules = run->variant->hash();
    }
    if (rules.empty())
        refuse("--variant: {} has no games of {}, only of {}", folder.string(), quote(call.text("variant")),
               join(names, ", "));
    std::vector<Path> chosen;
    for (std::size_t i = 0; i < logs.size(); ++i) {
        if (runs[i]->variant->hash() == rules) chosen.push_back(logs[i]);
    }
    if (chosen.size() < logs.size() && !call.has("variant"))
        call.monitor().warn(
            fmt::format("{} has games of other rules too, and only those of {} are taken; --variant chooses",
                        folder.string(), jobs::first_run_in(chosen.front())->variant->name()));
    return chosen;
}

std::vector<Path> logs_to_export(const Call& call, const Path& output) {
    std::vector<Path> logs;
    for (const Path& path : call.logs()) {
        std::error_code ignored;
        if (!is_directory(path, ignored) && call.has("variant"))
            refuse("--variant chooses within a folder, and {} is none", path.string());
        const auto found = is_directory(path, ignored)
                               ? logs_of_folder(call, path, to_lower(output.extension().string()) != ".pgn")
                               : std::vector{path};
        logs.insert(logs.end(), found.begin(), found.end());
    }
    return logs;
}

void export_main(const Call& call) {
    ExportOptions options{call.has("quiet-positions"), call.has("unique"), std::nullopt, call.seed()};
    if (call.has("sample")) options.sample = call.number<std::uint64_t>("sample", 1, 1'000'000'000);
    options.scale = call.number_or(options.scale, "scale", 1, 10'000);
    const Path output = call.output();
    const ExportTotals totals = export_logs(logs_to_export(call, output), output, options, call.monitor());
    call.answer({{"output", output.string()}, {totals.unit, totals.count}},
                fmt::format("Wrote {} {} to {}.\n", totals.count, totals.unit, output.string()));
}

}  // namespace

Command export_command() {
    return {
        "export",
        "LOG|DIR... -o FILE",
        "Write logged games as PGN or JSON, or their positions for other tuners",
        1,
        kAnyNumber,
        {{"output,o", "FILE", "its ending chooses the format: .pgn, .epd, .csv, .plain or .jsonl"},
         {"quiet-positions", "", "only positions with no check, capture, promotion or mate in hand"},
         {"variant", "NAME", "only this variant of a folder's (default: all for PGN, and else its first)"},
         {"unique", "", "each position once, or for PGN each game"},
         {"sample", "N", "N of them, drawn at random"},
         {"scale", "N",
          "write a score of N for odds of e to 1; Fairy-Stockfish's trainer wants 410 (default: 200)"}},
        export_main};
}

}  // namespace fairylab::cli
