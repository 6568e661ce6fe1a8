#include "selfplay/formats/variant_tags.hpp"

#include <algorithm>

#include "engine/edit/changes.hpp"
#include "engine/variant/peer_dialect.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// A shipped game's name, and then the others that programs give it.
constexpr std::array<std::string_view, 15> kTagSpellings{
    "chess standard normal classical classic orthodox fromposition illegal wild/0 wild/1 wild/2 wild/3 "
    "wild/4 "
    "wild/5 wild/6 wild/7 wild/8 wild/8a",
    "fischerandom fischerrandom fisherrandom frc 960 wild/fr freestyle",
    "3check threecheck",
    "5check fivecheck",
    "kingofthehill koth",
    "racingkings racing race",
    "crazyhouse zh house",
    "antichess anti",
    "xiangqi chinese",
    "janggi korean",
    "makruk thai",
    "sittuyin burmese",
    "cambodian ouk oukchaktrang",
    "seirawan schess",
    "flipello othello"};

/// Programs differ in case, spaces and hyphens.
std::string bare_tag(std::string_view name) {
    std::string bare = to_lower(with_plain_typing(name));
    std::erase_if(bare, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    return bare;
}

std::optional<std::string_view> without_ending(std::string_view name, std::string_view ending) {
    if (name.size() <= ending.size() || !name.ends_with(ending)) return std::nullopt;
    return name.substr(0, name.size() - ending.size());
}

VariantPtr variant_of_bare_tag(const Catalogue& catalogue, std::string_view bare) {
    for (const std::string& name : catalogue.names()) {
        if (bare_tag(name) == bare) return catalogue.find(name);
    }
    for (const std::string_view row : kTagSpellings) {
        if (const auto names = split_words(row); std::ranges::count(names, bare) > 0)
            return catalogue.find(names[0]);
    }
    if (const auto stem = without_ending(bare, "chess")) return variant_of_bare_tag(catalogue, *stem);
    const auto stem = without_ending(bare, "960");
    VariantPtr base = stem ? variant_of_bare_tag(catalogue, *stem) : nullptr;
    if (!base || base->rules().chess960) return base;
    const IniSection shuffled{base->name() + "960", base->name(), "the tag", 0, {{"chess960", "true"}}};
    return std::make_shared<const Variant>(child_rules(*base, shuffled));
}

}  // namespace

VariantPtr variant_tagged(const Catalogue& catalogue, std::string_view tag) {
    constexpr std::size_t kLongestTag = 300;
    if (catalogue.section_named(tag)) return catalogue.find(tag);
    const std::string bare = bare_tag(tag);
    if (bare.size() > kLongestTag) return nullptr;
    return variant_of_bare_tag(catalogue, bare.empty() || bare == "?" ? "chess" : bare);
}

bool is_tag_of_unshipped_game(std::string_view tag) {
    const std::string bare = bare_tag(tag);
    const std::string_view unshuffled = without_ending(bare, "960").value_or(bare);
    return is_only_peers_game(without_ending(unshuffled, "chess").value_or(unshuffled));
}

}  // namespace fairylab
