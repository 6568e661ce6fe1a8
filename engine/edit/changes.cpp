#include "engine/edit/changes.hpp"

#include <algorithm>

#include "engine/edit/armies.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/option_values.hpp"
#include "engine/variant/options.hpp"
#include "engine/variant/peer_betza.hpp"
#include "engine/variant/piece_options.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr std::string_view kMovesPrefix = "moves.";

bool changes_moves(const std::string& key) {
    return to_lower(key).starts_with(kMovesPrefix);
}

bool changes_array(const std::string& key) {
    return same_ignoring_case(key, "array");
}

std::vector<IniEntry> entries_for_moves(const Rules& rules, const IniEntry& change) {
    const PieceRule& piece =
        rules.piece(option_values::read_piece(rules, change.key.substr(kMovesPrefix.size())));
    if (has_fixed_moves(rules, piece)) refuse("the moves of the {} are fixed", piece.key);
    if (parse_betza(change.value) == piece.movement) return {};
    const std::string key = piece.key.starts_with("customPiece") ? piece.key : free_custom_key(rules);
    std::vector<IniEntry> entries{
        {key, fmt::format("{}:{}", piece.letter, spelling_for_peer(change.value)), change.line}};

    // A redefined piece loses its name and its place in every set, so those options are written again.
    const Rules changed =
        apply_section(rules, {.name = rules.name, .parent = "", .source = "", .entries = entries});
    for (const Option& option : supported_options()) {
        // Fairy-Stockfish drops it from the promotions even where it keeps its key.
        const bool is_lost_there = option.key.starts_with("promotionPieceTypes") &&
                                   option.write(rules).find(piece.letter) != std::string::npos;
        if (option.write && (option.write(changed) != option.write(rules) || is_lost_there) &&
            !option.write(rules).empty())
            entries.push_back({option.key, option.write(rules), change.line});
    }
    for (IniEntry& entry : entries) {
        for (const Color color : kColors) {
            if (entry.key == mobility_option(color, piece.key)) entry.key = mobility_option(color, key);
        }
    }
    return entries;
}

IniEntry entry_for_array(const Rules& rules, const IniEntry& change) {
    if (change.value.find_first_of("/ ") != std::string::npos)
        refuse("expected one rank, such as rnbqkbnr, not {}; startFen takes a whole position",
               quote(change.value));
    std::string board = to_lower(change.value);
    for (int rank = 1; rank < rules.ranks; ++rank) board += fmt::format("/{}", rules.files);
    const Setup black = parse_fen(rules, board + " w");

    Setup setup = parse_fen(rules, rules.start_fen);
    const Facing facing = facing_of(rules, setup);
    for (int file = 0; file < rules.files; ++file) {
        const Occupant occupant = black[{file, rules.ranks - 1}];
        setup[{file, 0}] = counterpart(occupant);
        setup[opposite(rules, {file, 0}, facing)] = occupant;
        const bool is_wall = black.walls[Coord{file, rules.ranks - 1}.cell()];
        setup.walls.set(Coord{file, 0}.cell(), is_wall)
            .set(opposite(rules, {file, 0}, facing).cell(), is_wall);
    }
    return {"startFen", array_fen(rules, setup), change.line};
}

}  // namespace

void check_change_key(const std::string& key) {
    if (changes_moves(key) || changes_array(key)) return;
    const std::array<std::string, 2> shorthands{"array", "moves.X"};
    if (const std::string hint = did_you_mean(key, shorthands); !hint.empty())
        refuse("unknown option {}{}", quote(key), hint);
    check_option_key(key);
}

IniSection spelt_out(const Rules& parent, IniSection changes) {
    const std::vector<IniEntry> all = changes.entries;
    std::erase_if(changes.entries,
                  [](const IniEntry& entry) { return changes_moves(entry.key) || changes_array(entry.key); });
    for (const IniEntry& change : all) {
        if (!changes_moves(change.key) && !changes_array(change.key)) continue;
        const Rules rules = apply_section(parent, changes);
        const auto entries = at_place(changes.place(change.line) + ": " + change.key, [&] {
            return changes_moves(change.key) ? entries_for_moves(rules, change)
                                             : std::vector{entry_for_array(rules, change)};
        });
        for (const IniEntry& entry : entries) {
            std::erase_if(changes.entries,
                          [&](const IniEntry& old) { return same_ignoring_case(old.key, entry.key); });
            changes.entries.push_back(entry);
        }
    }
    return changes;
}

std::vector<IniEntry> entries_for_new_moves(const Rules& rules, const PieceRule& piece,
                                            const std::string& moves) {
    if (piece.is_king()) return {{"king", fmt::format("{}:{}", piece.letter, moves)}};
    if (has_fixed_moves(rules, piece))
        refuse("the {} has rules of its own; define a customPiece by hand, and name it in pawnTypes",
               piece.name);
    return entries_for_moves(rules, {fmt::format("{}{}", kMovesPrefix, piece.letter), moves});
}

std::vector<IniEntry> entries_for_new_piece(const Rules& rules, char letter, const std::string& moves) {
    std::vector<IniEntry> entries{{free_custom_key(rules), fmt::format("{}:{}", letter, moves)}};
    const auto& choices = rules.promotion_choices;
    if (!choices[Color::White].empty() && choices[Color::White] == choices[Color::Black] &&
        !choices[Color::White].contains(kAnyPiece))
        entries.push_back(
            {"promotionPieceTypes", option_values::write_pieces(rules, choices[Color::White]) + letter});
    return entries;
}

std::string piece_name_word(char letter, std::string_view name) {
    if (name.empty() || !is_utf8(name) || name.find_first_of("#;\r\n\t") != std::string::npos)
        refuse("the name {} must be UTF-8 on one line, with no '#' or ';'", quote(name));
    return fmt::format("{}:{}", letter, replaced(name, " ", "_"));
}

Rules child_rules(const Variant& parent, const IniSection& section) {
    Rules rules = parent.rules();
    rules.lineage.insert(rules.lineage.begin(), parent.hash());
    return apply_section(std::move(rules), section);
}

std::string array_fen(const Rules& rules, Setup setup) {
    // Write the rights as K and Q, since a right that names a file would not follow its rook.
    Rules by_side = rules;
    by_side.chess960 = false;
    const std::string own = write_fen(by_side, parse_fen(rules, rules.start_fen));
    const auto own_fields = split_words(own);
    setup.castling_partners.clear();
    setup.en_passant.clear();
    const std::string bare = write_fen(rules, setup);
    const auto fields = split_words(bare);
    std::string rights;
    for (const char right : own_fields[2]) {
        try {
            setup.castling_partners =
                parse_fen(rules, fmt::format("{} {} {}{}", fields[0], fields[1], rights, right))
                    .castling_partners;
            rights += right;
        } catch (const InputError&) {
            continue;  // no partner stands on that side any more
        }
    }
    return write_fen(rules, setup);
}

std::string section_text(const IniSection& section) {
    std::string text = fmt::format("[{}:{}]\n", section.name, section.parent);
    for (const IniEntry& entry : section.entries) text += fmt::format("{} = {}\n", entry.key, entry.value);
    return text;
}

}  // namespace fairylab
