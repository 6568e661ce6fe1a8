#include "engine/variant/definition.hpp"

#include <algorithm>
#include <map>

#include "engine/variant/option_values.hpp"
#include "engine/variant/options.hpp"
#include "engine/variant/piece_options.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

const std::vector<std::string>& known_keys() {
    static const std::vector<std::string> known = [] {
        std::vector<std::string> keys = piece_option_keys();
        for (const Option& option : supported_options()) keys.push_back(option.key);
        return keys;
    }();
    return known;
}

[[noreturn]] void refuse_key(const std::string& key) {
    const std::string lower = to_lower(key);
    const auto named = [&](const std::string& known) { return to_lower(known) == lower; };
    if (lower.starts_with("mobilityregion") || std::ranges::any_of(unsupported_options(), named)) {
        refuse("the option {} is not supported", quote(key));
    }
    std::vector<std::string> keys = known_keys();
    keys.insert(keys.end(), unsupported_options().begin(), unsupported_options().end());
    refuse("unknown option {}{}", quote(key), did_you_mean(key, keys));
}

/// The last entry for each option, by its key in lower case.
std::map<std::string, const IniEntry*> checked_entries(const IniSection& section) {
    std::map<std::string, const IniEntry*> entries;
    for (const IniEntry& entry : section.entries) {
        at_place(section.place(entry.line), [&] {
            if (entry.key.empty()) refuse("expected 'option = value', not {}", quote(entry.value));
            check_option_key(entry.key);
        });
        entries[to_lower(entry.key)] = &entry;
    }
    return entries;
}

std::string option_lines(const Rules& rules, bool with_names) {
    std::string text;
    for (const Option& option : supported_options()) {
        if (!option.write || !(option.changes_play || with_names)) continue;
        if (const std::string value = option.write(rules); !value.empty()) {
            text += fmt::format("{} = {}\n", option.key, value);
        }
    }
    return text;
}

std::string promotion_letters(const Rules& rules) {
    return option_values::write_pieces(rules, rules.promotion_choices[Color::White]);
}

std::string steps_text(const std::vector<Step>& steps) {
    std::string text;
    for (const Step step : steps) text += fmt::format(" {},{},{}", step.files, step.ranks, step.range);
    return text;
}

}  // namespace

void check_option_key(const std::string& key) {
    const auto named = [&](const std::string& known) { return same_ignoring_case(known, key); };
    if (std::ranges::none_of(known_keys(), named)) refuse_key(key);
}

Rules apply_section(Rules rules, const IniSection& section) {
    const auto entries = checked_entries(section);
    const auto apply = [&](const std::string& key, const auto& read) {
        const auto found = entries.find(to_lower(key));
        if (found == entries.end()) return;
        const IniEntry& entry = *found->second;
        at_place(section.place(entry.line) + ": " + key, [&] { read(entry.value); });
    };

    const std::string promoted_to_before = promotion_letters(rules);
    rules.name = section.name;
    rules.doubts.clear();
    std::map<char, std::string> defined_here;
    for (const std::string& key : piece_option_keys()) {
        apply(key, [&](const std::string& value) {
            define_piece(rules, key, value);
            if (value == "-") return;
            const auto [earlier, is_new] = defined_here.emplace(to_lower(value[0]), key);
            if (!is_new)
                refuse("this section gives the letter '{}' to {} too", earlier->first, earlier->second);
        });
    }
    for (const Option& option : supported_options()) {
        apply(option.key, [&](const std::string& value) {
            if (value.empty() && option.write) refuse("it has no value; write '-' for none");
            option.read(rules, value);
        });
    }
    if (!entries.contains("promotionpiecetypes") && !entries.contains("promotionpiecetypeswhite") &&
        rules.type_with_key("pawn")) {
        for (const char letter : promoted_to_before) {
            if (!rules.type_with_letter(letter) || promotion_letters(rules).find(letter) != std::string::npos)
                continue;
            rules.doubts.push_back(fmt::format(
                "pawns do not promote to the new '{}'; set promotionPieceTypes to say whether they should",
                letter));
        }
    }
    return rules;
}

std::string definition_text(const Rules& rules) {
    std::string text = fmt::format("[{}]\n", rules.name);
    for (const PieceRule& piece : rules.pieces)
        text += fmt::format("{} = {}\n", piece.key, piece_option_value(piece));
    return text + option_lines(rules, true);
}

std::string rules_hash(const Rules& rules) {
    std::string text;
    for (const PieceRule& piece : rules.pieces) {
        const bool has_role = piece.is_king() || piece.is_chess_pawn();
        text += fmt::format("{} {} moves{} captures{}\n", piece.letter, has_role ? piece.key : "piece",
                            steps_text(piece.movement.quiet), steps_text(piece.movement.captures));
    }
    // Sorted, so that the order of the option table is free to change.
    const std::string options = option_lines(rules, false);
    auto lines = split(options, '\n');
    std::ranges::sort(lines);
    return digest(text + join(lines, "\n"));
}

}  // namespace fairylab
