#include "engine/variant/catalogue.hpp"

#include <algorithm>

#include "engine/shipped.hpp"
#include "engine/variant/consistency.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/peer_dialect.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr std::string_view kOnTwoBoards = "a game on two boards, and those are not played";

VariantPtr only_variant(Catalogue catalogue, std::string_view text, const std::string& source) {
    const auto names = catalogue.add(text, source);
    if (names.size() > 1) {
        refuse("{}: it defines {} variants; pass it with --variants and name one, such as {}", source,
               names.size(), quote(names.back()));
    }
    return catalogue.find(names.front());
}

}  // namespace

Catalogue::Catalogue() {
    for (const ShippedFile& file : shipped_files()) {
        if (file.path.starts_with("variants/")) add(file.text, std::string(file.path));
    }
    shipped_count_ = sections_.size();
}

std::vector<std::string> Catalogue::add(std::string_view text, const std::string& source) {
    std::vector<std::string> added;
    for (IniSection& section : parse_ini(text, source)) {
        added.push_back(section.name);
        sections_.push_back(std::move(section));
    }
    if (added.empty()) refuse("{}: it has no [section], so it defines no variant", source);
    return added;
}

std::vector<std::string> Catalogue::add_file(const Path& path) {
    return add(read_text_file(path, kLargestIniBytes), path.string());
}

std::vector<std::string> Catalogue::names() const {
    std::set<std::string> unique;
    for (const IniSection& section : sections_) unique.insert(section.name);
    return {unique.begin(), unique.end()};
}

std::optional<std::size_t> Catalogue::last_before(std::string_view name, std::size_t end) const {
    while (end-- > 0) {
        if (same_ignoring_case(sections_[end].name, name)) return end;
    }
    return std::nullopt;
}

Rules Catalogue::resolve(std::size_t section) const {
    constexpr std::size_t kMostAncestors = 50;
    std::vector<std::size_t> ancestry{section};
    while (!sections_[ancestry.back()].parent.empty()) {
        const IniSection& child = sections_[ancestry.back()];
        const auto parent = parent_of(ancestry.back());
        if (!parent) {
            if (is_only_peers_game(to_lower(child.parent)))
                refuse("{}: the parent {} is {}", child.place(child.line), quote(child.parent), kOnTwoBoards);
            const bool later = section_named(child.parent) > ancestry.back();
            std::vector<std::string> earlier;
            for (const IniSection& other : std::span(sections_).first(ancestry.back()))
                earlier.push_back(other.name);
            std::erase(earlier, child.name);
            refuse("{}: the parent {} is {}", child.place(child.line), quote(child.parent),
                   later ? "not defined before its child" : "unknown" + did_you_mean(child.parent, earlier));
        }
        if (ancestry.size() > kMostAncestors) {
            const IniSection& last = sections_[section];
            refuse("{}: it has more than the limit of {} ancestors", last.place(last.line), kMostAncestors);
        }
        ancestry.push_back(*parent);
    }
    Rules rules;
    for (; !ancestry.empty(); ancestry.pop_back()) {
        const IniSection& next = sections_[ancestry.back()];
        if (!next.parent.empty()) rules.lineage.insert(rules.lineage.begin(), rules_hash(rules));
        rules = apply_section(std::move(rules), next);
    }
    return rules;
}

VariantPtr Catalogue::find(std::string_view name) const {
    const auto found = section_named(name);
    if (!found && is_only_peers_game(to_lower(name))) refuse("{} is {}", quote(name), kOnTwoBoards);
    if (!found) refuse("unknown variant {}{}", quote(name), did_you_mean(name, names()));
    return variant_of(*found);
}

std::string Catalogue::place_of(const std::string& option, std::size_t number) const {
    const auto sets_it = [&](const IniEntry& entry) {
        return std::ranges::any_of(std::array{"", "White", "Black"}, [&](const char* side) {
            return same_ignoring_case(entry.key, option + side);
        });
    };
    for (std::optional at = number; at; at = sections_[*at].parent.empty() ? std::nullopt : parent_of(*at)) {
        const std::vector<IniEntry>& entries = sections_[*at].entries;
        const auto last = std::find_if(entries.rbegin(), entries.rend(), sets_it);
        if (last != entries.rend()) return sections_[*at].place(last->line);
    }
    return sections_[number].place(sections_[number].line);
}

VariantPtr Catalogue::variant_of(std::size_t number) const {
    const IniSection& section = sections_[number];
    Rules rules = resolve(number);
    try {
        return std::make_shared<const Variant>(std::move(rules));
    } catch (const Contradiction& error) {
        refuse("{}: {} contradicts {} ({}): {}", place_of(error.first, number), error.first, error.second,
               place_of(error.second, number), error.reason);
    } catch (const InputError& error) {
        // These errors start with the option at fault; point at its line if this section sets it.
        int line = section.line;
        for (const IniEntry& entry : section.entries) {
            if (to_lower(error.what()).starts_with(to_lower(entry.key))) line = entry.line;
        }
        refuse("{}: {}", section.place(line), error.what());
    }
}

bool Catalogue::is_like_a_path(const std::string& text) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(text, ignored) || text.ends_with(".ini");
}

VariantPtr Catalogue::find_name_or_file(const std::string& text) const {
    if (section_named(text) || !is_like_a_path(text)) return find(text);
    return only_variant(*this, read_text_file(text, kLargestIniBytes), text);
}

bool has_shipped_rules(const Variant& variant) {
    const Catalogue shipped;
    return std::ranges::count(shipped.names(), variant.name()) > 0 &&
           shipped.find(variant.name())->hash() == variant.hash();
}

VariantPtr variant_from_text(std::string_view text, const std::string& source) {
    return only_variant(Catalogue(), text, source);
}

}  // namespace fairylab
