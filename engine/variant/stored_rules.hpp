#pragma once

#include <string>
#include <string_view>

#include "engine/variant/variant.hpp"

/// Release 0.1 wrote `chasingRule` into its definitions, but neither played it nor hashed it.
namespace fairylab {

/// Whether the hash is that of these rules with their chasing rule turned off. False if they have none.
bool is_hash_without_chasing(const Rules& rules, std::string_view hash);

/// The game that a file means by a definition and the hash beside it, or null if the two disagree.
VariantPtr variant_as_stored(const VariantPtr& defined, std::string_view hash);

/// Whether weights or a book that were made under the rules of that hash may play this variant.
bool can_serve(const Variant& variant, std::string_view hash);

/// A clause to end a refusal with, if only the chasing rule sets the rules of that hash apart, or else "".
std::string chasing_remark(const Variant& variant, std::string_view hash);

/// Names two games for a refusal, as in "'a' (hash), not 'b' (hash)".
std::string other_rules_text(const Variant& found, const Variant& expected);

}  // namespace fairylab
