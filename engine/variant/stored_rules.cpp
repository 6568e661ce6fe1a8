#include "engine/variant/stored_rules.hpp"

#include "engine/variant/definition.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

Rules without_chasing(Rules rules) {
    rules.repetition.forbids_chasing = false;
    return rules;
}

}  // namespace

bool is_hash_without_chasing(const Rules& rules, std::string_view hash) {
    return rules.repetition.forbids_chasing && rules_hash(without_chasing(rules)) == hash;
}

VariantPtr variant_as_stored(const VariantPtr& defined, std::string_view hash) {
    if (defined->hash() == hash) return defined;
    if (!is_hash_without_chasing(defined->rules(), hash)) return nullptr;
    return std::make_shared<const Variant>(without_chasing(defined->rules()));
}

bool can_serve(const Variant& variant, std::string_view hash) {
    return variant.hash() == hash || is_hash_without_chasing(variant.rules(), hash);
}

std::string chasing_remark(const Variant& variant, std::string_view hash) {
    if (!is_hash_without_chasing(variant.rules(), hash)) return "";
    return fmt::format(
        "; {} lacks the chasing rule, which release 0.1 did not play, and is the game that "
        "'chasingRule = none' gives",
        hash);
}

std::string other_rules_text(const Variant& found, const Variant& expected) {
    return fmt::format("{} ({}), not {} ({}){}{}", quote(found.name()), found.hash(), quote(expected.name()),
                       expected.hash(), chasing_remark(found, expected.hash()),
                       chasing_remark(expected, found.hash()));
}

}  // namespace fairylab
