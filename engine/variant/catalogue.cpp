#include "engine/variant/catalogue.hpp"

#include <algorithm>

#include "engine/shipped.hpp"
#include "engine/variant/definition.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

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
    return add(read_text_file(path), path.string());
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
    std::vector<std::size_t> ancestry{section};
    while (!sections_[ancestry.back()].parent.empty()) {
        const IniSection& child = sections_[ancestry.back()];
        const auto parent = last_before(child.parent, ancestry.back());
        if (!parent) {
            const bool later = last_before(child.parent, sections_.size()).has_value();
            refuse("{}: the parent {} is {}", child.place(child.line), quote(child.parent),
                   later ? "not defined before its child" : "unknown" + did_you_mean(child.parent, names()));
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
    const auto found = last_before(name, sections_.size());
    if (!found) refuse("unknown variant {}{}", quote(name), did_you_mean(name, names()));
    const IniSection& section = sections_[*found];
    Rules rules = resolve(*found);
    try {
        return std::make_shared<const Variant>(std::move(rules));
    } catch (const InputError& error) {
        // These errors start with the option at fault; point at its line if this section sets it.
        int line = section.line;
        for (const IniEntry& entry : section.entries) {
            if (to_lower(error.what()).starts_with(to_lower(entry.key))) line = entry.line;
        }
        refuse("{}: {}", section.place(line), error.what());
    }
}

VariantPtr Catalogue::find_name_or_file(const std::string& text) const {
    std::error_code ignored;
    const bool like_a_path = std::filesystem::is_regular_file(text, ignored) || text.ends_with(".ini");
    if (last_before(text, sections_.size()) || !like_a_path) return find(text);
    return only_variant(*this, read_text_file(text), text);
}

VariantPtr variant_from_text(std::string_view text, const std::string& source) {
    return only_variant(Catalogue(), text, source);
}

}  // namespace fairylab
