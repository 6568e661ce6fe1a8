#pragma once

#include <string>

#include "engine/variant/ini.hpp"
#include "engine/variant/rules.hpp"

namespace fairylab {

/// Refuses an option that is unknown, or that we do not play.
void check_option_key(const std::string& key);

/// Checks the form and the key of a section's line, without reading its value.
void check_entry(const IniEntry& entry);

/// The supported option that `key` names, in the letter case that Fairy-Stockfish insists on.
std::optional<std::string> proper_key(const std::string& key);

/// The parent's rules with the section's options applied.
Rules apply_section(Rules rules, const IniSection& section);

/// An ini section with no parent that defines these rules.
std::string definition_text(const Rules& rules);

/// Identifies the rules, whatever their names and spelling. Options at their default are left out, so
/// that a new option changes no stored hash.
std::string rules_hash(const Rules& rules);

}  // namespace fairylab
