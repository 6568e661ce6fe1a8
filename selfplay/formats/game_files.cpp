#include "selfplay/formats/game_files.hpp"

#include <algorithm>

#include "engine/variant/stored_rules.hpp"
#include "selfplay/formats/epd.hpp"
#include "selfplay/formats/pgn_lexer.hpp"
#include "selfplay/formats/variant_tags.hpp"
#include "selfplay/logs/log_reader.hpp"
#include "support/text.hpp"
#include "support/text_lines.hpp"

namespace fairylab {
namespace {

/// The result of such a game says nothing about its positions.
bool was_forfeited(const PgnGame& pgn) {
    const std::string tag = to_lower(tag_value(pgn.tags, "Termination"));
    // Chess.com begins with the winner's name.
    const std::string cause = tag.substr(tag.find(" won ") == std::string::npos ? 0 : tag.find(" won "));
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

/// The first lines that are neither blank nor comments.
std::vector<std::string> first_lines_of(const Path& path, std::size_t most) {
    constexpr std::size_t kEnoughOfALine = 1000;
    std::vector<std::string> first;
    try {
        TextLines lines(path);
        for (auto line = lines.next(); line; line = lines.next()) {
            if (const auto tidy = position_line(line->substr(0, kEnoughOfALine))) first.push_back(*tidy);
            if (first.size() == most) break;
        }
    } catch (const InputError&) {
        if (first.empty())
            return {"{"};  // it may be a torn log, and any other fault is named when it is read as one
    }
    return first;
}

}  // namespace

FileKind kind_of_file(const Path& path) {
    if (const auto named = kind_by_name(path)) return *named;
    std::error_code ignored;
    if (is_fifo(path, ignored)) return FileKind::Positions;  // peeking would consume its data
    constexpr std::size_t kLongestHeading = 100;
    for (const std::string& line : first_lines_of(path, kLongestHeading)) {
        if (line.starts_with("{\"") || line == "{" || line.starts_with("{ \"")) return FileKind::Ours;
        if (line.starts_with('{') || line.starts_with('[') || line.starts_with("1.")) return FileKind::Pgn;
        if (std::ranges::count(line, '/') > 3) break;
    }
    return FileKind::Positions;
}

bool begins_as_ini(const Path& path) {
    if (kind_by_name(path)) return false;
    const std::string line = join(first_lines_of(path, 1), "");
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
        refuse("this is a game of {}, not of {}{}{}", quote(named->name()), quote(variant_->name()),
               chasing_remark(*named, variant_->hash()), chasing_remark(*variant_, named->hash()));
    return variant_;
}

const VariantPtr& SharedRules::of_tag(const std::string& tag) {
    if (variant_ && (tag.empty() || same_ignoring_case(tag, variant_->name()))) return variant_;
    if (!tagged_.contains(tag))
        tagged_.emplace(tag, at_place("the Variant tag", [&] { return variant_tagged(catalogue_, tag); }));
    if (const VariantPtr& named = tagged_.at(tag)) return shared(named);
    if (is_tag_of_unshipped_game(tag))
        refuse("the Variant tag: {} is a game whose rules are not supported", quote(tag));
    refuse("the Variant tag: unknown variant {}{}{}", quote(tag),
           did_you_mean(to_lower(tag), catalogue_.names()),
           is_given_ ? "" : "; name the game with --variant, or define it with --variants");
}

const VariantPtr& SharedRules::of_tags(const PgnTagMap& tags) {
    if (const std::string definition = tag_value(tags, kDefinitionTag); !definition.empty()) {
        VariantPtr& defined = tagged_[definition];
        if (!defined)
            defined = variant_from_text(replaced(definition, kDefinitionBreak, "\n"), kDefinitionTag);
        return shared(defined);
    }
    // Beside games that name their rules, one that names none is chess.
    const std::string tag = tag_value(tags, "Variant");
    if (settled_tags_.contains(tag)) return variant_;
    return of_tag(tag.empty() && (is_from_tag_ || is_named_in_file_) ? "chess" : tag);
}

/// Where some games name the given rules, the rest are other games. Where none does, the user's word holds
/// for any tag that we do not know, and even for one that we do if the file has no other.
std::optional<std::string> SharedRules::begin_file(const Path& pgn) {
    constexpr std::uint64_t kGamesLookedAt = 2000;
    settled_tags_.clear();
    is_named_in_file_ = false;
    if (!is_given_ || !is_regular_file(pgn)) return std::nullopt;
    std::set<std::string> tags;
    TextLines lines(pgn);
    split_pgn(
        lines, false, [&](WrittenGame& game) { tags.insert(tag_value(game.tags, "Variant")); },
        kGamesLookedAt);
    std::optional<std::string> known;
    for (const std::string& tag : tags) {
        const VariantPtr named = tag.empty() ? nullptr : variant_tagged(catalogue_, tag);
        is_named_in_file_ |=
            same_ignoring_case(tag, variant_->name()) || (named && named->hash() == variant_->hash());
        const bool is_known = named || is_tag_of_unshipped_game(tag);
        if (is_known && tags.size() == 1) known = tag;
        if (!is_known || tags.size() == 1) settled_tags_.insert(tag);
    }
    if (!is_named_in_file_) return known;
    settled_tags_.clear();
    return std::nullopt;
}

void SharedRules::begin_file(const Path& pgn, Monitor& monitor) {
    if (const auto tag = begin_file(pgn))
        monitor.warn(fmt::format("{}: its games are tagged {}, but are read as {}, as was asked",
                                 pgn.string(), quote(*tag), quote(variant_->name())));
}

void read_pgn_evidence(const Path& path, SharedRules& rules, Monitor& monitor,
                       const std::function<void(const PgnGame&, double)>& visit, Strictness strictness) {
    std::uint64_t left_out = 0;
    const auto visit_if_decided = [&](const PgnGame& pgn) {
        monitor.advance();
        const auto outcome = pgn.game.legal_moves().empty() ? pgn.game.outcome() : std::nullopt;
        if (pgn.score && outcome && half_points(outcome->result, Color::White) != 2 * *pgn.score)
            refuse("its result is not that of its last move, which ends it {} ({})", name_of(outcome->result),
                   ending_words(name_of(outcome->ending)));
        if (pgn.score && !was_forfeited(pgn)) return visit(pgn, *pgn.score);
        ++left_out;
    };
    const auto rules_of = [&](const PgnTagMap& tags) {
        monitor.throw_if_stopped();
        return rules.of_tags(tags);
    };
    rules.begin_file(path, monitor);
    Skips skips(path, "games", strictness, monitor);
    monitor.begin("reading", "games", 0, 0);
    read_pgn(path, rules_of, visit_if_decided, Variations::Skip, skips);
    skips.finish();
    monitor.end();
    if (left_out > 0)
        monitor.warn(
            fmt::format("{}: {} unfinished or forfeited games are left out", path.string(), left_out));
}

}  // namespace fairylab
