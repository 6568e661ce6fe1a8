#include "selfplay/formats/game_files.hpp"

#include <algorithm>

#include "selfplay/logs/log_reader.hpp"
#include "support/text.hpp"
#include "support/text_lines.hpp"

namespace fairylab {
namespace {

/// The result of such a game says nothing about its positions.
bool was_forfeited(const PgnGame& pgn) {
    const auto tag = pgn.tags.find("Termination");
    const std::string cause = tag == pgn.tags.end() ? "" : to_lower(tag->second);
    return std::ranges::any_of(std::array{"time", "abandon", "infraction", "illegal", "stalled"},
                               [&](const char* word) { return cause.find(word) != std::string::npos; });
}

}  // namespace

FileKind kind_of_file(const Path& path) {
    const std::string name = to_lower(path.filename().string());
    if (name.ends_with(".pgn") || name.ends_with(".pgn.zst")) return FileKind::Pgn;
    // A log may be torn, which only its own reader forgives.
    if (name.ends_with(".jsonl") || name.ends_with(".jsonl.zst") || name.ends_with(".json"))
        return FileKind::Ours;
    std::error_code ignored;
    if (is_fifo(path, ignored)) return FileKind::Positions;  // peeking would consume its data
    const char initial = TextLines(path).next_initial().value_or(' ');
    return initial == '{' ? FileKind::Ours : initial == '[' ? FileKind::Pgn : FileKind::Positions;
}

std::map<FileKind, std::vector<Path>> files_by_kind(std::span<const Path> files) {
    std::map<FileKind, std::vector<Path>> kinds;
    for (const Path& path : files) {
        std::vector<Path>& alike = kinds[kind_of_file(path)];
        std::error_code ignored;
        if (std::ranges::none_of(alike, [&](const Path& other) { return equivalent(path, other, ignored); }))
            alike.push_back(path);
    }
    return kinds;
}

const VariantPtr& SharedRules::of_log(const LoggedGame& game) {
    if (!variant_) variant_ = game.run->variant;
    require_same_rules(*variant_, game);
    return variant_;
}

const VariantPtr& SharedRules::of_tag(const std::string& tag) {
    if (variant_ && (tag.empty() || same_ignoring_case(tag, variant_->name()))) return variant_;
    std::string name = to_lower(tag);
    std::ranges::replace(name, ' ', '-');
    // These are PGN's own ways to say that the game is no variant.
    if (name.empty() || name == "standard" || name == "normal" || name == "from-position") name = "chess";
    // And these are Lichess's and other programs' names for games that we ship.
    for (const auto& [theirs, ours] : {std::pair("three-check", "3check"),
                                       {"king-of-the-hill", "kingofthehill"},
                                       {"racing-kings", "racingkings"},
                                       {"fischerrandom", "fischerandom"}}) {
        if (name == theirs && std::ranges::count(catalogue_.names(), name) == 0) name = ours;
    }
    VariantPtr& named = tagged_[name];
    if (!named) named = at_place("the Variant tag", [&] { return catalogue_.find(name); });
    if (!variant_) variant_ = named;
    if (named->hash() != variant_->hash())
        refuse("this is a game of {}, not of {}", quote(named->name()), quote(variant_->name()));
    return variant_;
}

void read_pgn_evidence(const Path& path, SharedRules& rules, Monitor& monitor,
                       const std::function<void(const PgnGame&, double)>& visit) {
    std::uint64_t left_out = 0;
    monitor.begin("reading", "games", 0, 0);
    read_pgn(
        path, [&](const std::string& tag) { return rules.of_tag(tag); },
        [&](const PgnGame& pgn) {
            monitor.throw_if_stopped();
            monitor.advance();
            if (pgn.score && !was_forfeited(pgn)) return visit(pgn, *pgn.score);
            ++left_out;
        });
    monitor.end();
    if (left_out > 0)
        monitor.warn(
            fmt::format("{}: {} unfinished or forfeited games are left out", path.string(), left_out));
}

}  // namespace fairylab
