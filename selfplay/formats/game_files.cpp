#include "selfplay/formats/game_files.hpp"

#include <algorithm>

#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/variant_tags.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "support/text.hpp"
#include "support/text_lines.hpp"

namespace fairylab {
namespace {

/// The result of such a game says nothing about its positions.
bool was_forfeited(const PgnGame& pgn) {
    const std::string cause = to_lower(tag_value(pgn.tags, "Termination"));
    return std::ranges::any_of(std::array{"time", "abandon", "infraction", "illegal", "stalled"},
                               [&](const char* word) { return cause.find(word) != std::string::npos; });
}

std::optional<FileKind> kind_by_name(const Path& path) {
    const std::string name = to_lower(path.filename().string());
    const auto parts = split(name, '.');
    for (std::size_t i = parts.size(); i-- > 1;) {
        if (parts[i] == "pgn") return FileKind::Pgn;
        // A log may be torn, which only its own reader forgives.
        if (parts[i] == "jsonl" || parts[i] == "json") return FileKind::Ours;
        if (parts[i] == "epd" || parts[i] == "fen" || parts[i] == "ini") break;
    }
    return std::nullopt;
}

/// The first line that is neither blank nor a comment.
std::string first_line_of(const Path& path) {
    try {
        TextLines lines(path);
        while (const auto line = lines.next()) {
            if (const auto tidy = position_line(*line)) return *tidy;
        }
    } catch (const InputError&) {
        return "{";  // it may be a torn log, and any other fault is named when it is read as one
    }
    return "";
}

/// Every game of the file has one tag, which names other rules than those given. The user's word holds
/// against it, if every game is legal under it.
void read_despite_tag(const Path& path, const std::string& tag, const VariantPtr& given, Monitor& monitor,
                      const std::function<void(const PgnGame&)>& visit) {
    at_place(fmt::format("this is a game of {}, not of {}", quote(tag), quote(given->name())), [&] {
        read_pgn(
            path, [&](const std::string& /*tag*/) { return given; }, visit);
    });
    monitor.warn(fmt::format("{}: its games are tagged {}, but are read as {}, as was asked", path.string(),
                             quote(tag), quote(given->name())));
}

}  // namespace

FileKind kind_of_file(const Path& path) {
    if (const auto named = kind_by_name(path)) return *named;
    std::error_code ignored;
    if (is_fifo(path, ignored)) return FileKind::Positions;  // peeking would consume its data
    const std::string line = first_line_of(path);
    if (line.starts_with("{\"") || line == "{" || line.starts_with("{ \"")) return FileKind::Ours;
    return line.starts_with('{') || line.starts_with('[') || line.starts_with("1.") ? FileKind::Pgn
                                                                                    : FileKind::Positions;
}

bool begins_as_ini(const Path& path) {
    if (kind_by_name(path)) return false;
    const std::string line = first_line_of(path);
    return line.starts_with('[') ? line.substr(0, line.find(']')).find('"') == std::string::npos
                                 : !line.starts_with('{') && line.find(" = ") != std::string::npos;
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

const VariantPtr& SharedRules::shared(const VariantPtr& named) {
    is_from_tag_ |= !variant_;
    if (!variant_) variant_ = named;
    if (named->hash() != variant_->hash())
        refuse("this is a game of {}, not of {}", quote(named->name()), quote(variant_->name()));
    return variant_;
}

const VariantPtr& SharedRules::of_tag(const std::string& tag) {
    if (variant_ && (tag.empty() || same_ignoring_case(tag, variant_->name()))) return variant_;
    if (!tagged_.contains(tag))
        tagged_.emplace(tag, at_place("the Variant tag", [&] { return variant_tagged(catalogue_, tag); }));
    if (const VariantPtr& named = tagged_.at(tag)) return shared(named);
    if (is_tag_of_unshipped_game(tag))
        refuse("the Variant tag: {} is a game whose rules are not supported", quote(tag));
    if (is_given_) return variant_;
    refuse(
        "the Variant tag: unknown variant {}{}; name the game with --variant, or define it with --variants",
        quote(tag), did_you_mean(to_lower(tag), catalogue_.names()));
}

const VariantPtr& SharedRules::of_tags(const PgnTagMap& tags) {
    if (std::string definition = tag_value(tags, kDefinitionTag); !definition.empty()) {
        VariantPtr& defined = tagged_[definition];
        for (auto at = definition.find(kDefinitionBreak); at != std::string::npos;
             at = definition.find(kDefinitionBreak, at))
            definition.replace(at, kDefinitionBreak.size(), "\n");
        if (!defined) defined = variant_from_text(definition, kDefinitionTag);
        return shared(defined);
    }
    // Beside games that name their rules, one that names none is chess.
    const std::string tag = tag_value(tags, "Variant");
    return of_tag(tag.empty() && is_from_tag_ ? "chess" : tag);
}

void read_pgn_evidence(const Path& path, SharedRules& rules, Monitor& monitor,
                       const std::function<void(const PgnGame&, double)>& visit, Strictness strictness) {
    std::uint64_t left_out = 0;
    const auto visit_if_decided = [&](const PgnGame& pgn) {
        monitor.advance();
        if (pgn.score && !was_forfeited(pgn)) return visit(pgn, *pgn.score);
        ++left_out;
    };
    std::optional<std::string> first_tag;
    bool has_one_tag = true;
    const auto rules_of = [&](const PgnTagMap& tags) {
        monitor.throw_if_stopped();
        if (!first_tag) first_tag = tag_value(tags, "Variant");
        has_one_tag &= first_tag == tag_value(tags, "Variant");
        return rules.of_tags(tags);
    };
    Skips skips(path, "games", strictness, monitor);
    monitor.begin("reading", "games", 0, 0);
    read_pgn(path, rules_of, visit_if_decided, Variations::Skip, skips);
    if (rules.is_given() && skips.kept() == 0 && skips.others() > 0 && has_one_tag && is_regular_file(path)) {
        read_despite_tag(path, first_tag.value(), rules.variant(), monitor, visit_if_decided);
    } else {
        skips.finish();
    }
    monitor.end();
    if (left_out > 0)
        monitor.warn(
            fmt::format("{}: {} unfinished or forfeited games are left out", path.string(), left_out));
}

}  // namespace fairylab
