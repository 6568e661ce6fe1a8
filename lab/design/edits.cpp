#include "lab/design/edits.hpp"

#include <algorithm>

#include "engine/edit/changes.hpp"
#include "engine/variant/option_values.hpp"
#include "engine/variant/options.hpp"
#include "engine/variant/peer_betza.hpp"
#include "engine/variant/piece_options.hpp"
#include "lab/design/design.hpp"
#include "lab/design/placing.hpp"
#include "support/json.hpp"

namespace fairylab::lab {
namespace {

/// Ranks come and go in the middle of the board, so that each army keeps its distance from its own edge. Both
/// count from 0, and a rank that has gone has no new one.
std::optional<int> rank_after_resizing(int rank, int old_ranks, int ranks) {
    const int common = std::min(old_ranks, ranks);
    if (rank < (common + 1) / 2) return rank;
    return rank >= old_ranks - common / 2 ? std::optional(rank + ranks - old_ranks) : std::nullopt;
}

/// The only digits in a region's text are those of ranks.
std::string region_after_resizing(std::string_view text, int old_ranks, int ranks) {
    std::string moved;
    while (!text.empty()) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
        const int rank = to_number<int>(text.substr(0, digits)).value_or(0);
        moved +=
            digits == 0
                ? std::string{text.front()}
                : std::to_string(rank_after_resizing(rank - 1, old_ranks, ranks).value_or(ranks / 2) + 1);
        text.remove_prefix(std::max<std::size_t>(digits, 1));
    }
    return moved;
}

class Editor {
public:
    Editor(const Catalogue& shipped, IniText& text) : shipped_(shipped), text_(text) {}

    /// A switch that is put back takes its line with it. A value that is being typed may pass through the
    /// usual one, and keeps its line.
    void set_option(const std::string& key, std::string_view value) {
        const Option* option = find_option(key);
        if (option == nullptr || !option->write) refuse("{} is not an option of the form", quote(key));
        const IniEntry* entry = text_.find(key);
        const bool is_switch = option->schema.kind == ValueSchema::Kind::Flag ||
                               option->schema.kind == ValueSchema::Kind::Choice;
        const bool may_go =
            entry == nullptr || (is_switch && without_comment(entry->as_typed) == entry->as_typed);
        IniText without = text_;
        without.remove(key);
        if (value.empty() || (may_go && option->value_in(rules_of(without)) == value)) {
            text_ = without;
        } else {
            text_.set(key, value);
        }
    }

    void place(const Json& edit) {
        const Rules rules = rules_of(text_);
        text_.set("startFen", write_fen(rules, placed(rules, array_of(rules), edit, Placing::Array)));
    }

    void resize(const Json& edit) {
        const Rules before = rules_of(text_);
        const int files = edit.contains("files") ? integer_field(edit, "files", 1, kMaxFiles) : before.files;
        const int ranks = edit.contains("ranks") ? integer_field(edit, "ranks", 1, kMaxRanks) : before.ranks;
        const Setup old_array = array_of(before);
        if (files != before.files) text_.set("maxFile", std::string{Coord{files - 1, 0}.file_letter()});
        if (ranks != before.ranks) text_.set("maxRank", std::to_string(ranks));
        const Rules after = rules_of(text_);
        Setup array = old_array;
        array.cells = {};
        array.walls = array.gates = {};
        array.en_passant.clear();
        for (const Coord from : before.squares()) {
            const auto rank = rank_after_resizing(from.rank, before.ranks, ranks);
            if (!rank || from.file >= files) continue;
            const Coord to{from.file, *rank};
            array[to] = old_array[from];
            array.walls[to.cell()] = old_array.walls[from.cell()];
            array.gates[to.cell()] = old_array.gates[from.cell()];
        }
        // A game that had no castling gets none.
        if (!old_array.castling_partners.empty()) restore_castling(after, Setup(), array, Placing::Array);
        text_.set("startFen", write_fen(after, array));
        if (ranks != before.ranks) move_regions(before, after);
    }

    void add_piece(std::string_view name, const std::string& betza) {
        const Rules rules = rules_of(text_);
        const char letter = free_letter(rules, name);
        text_.set(entries_for_new_piece(rules, letter, spelling_for_peer(betza, rules.reach())));
        name_piece(letter, name);
    }

    void set_moves(const Rules& rules, const PieceRule& piece, const std::string& betza) {
        parse_betza(betza);
        const bool is_own = text_.find(piece.key) != nullptr;
        if (is_own && piece.key.starts_with("customPiece"))
            return text_.set(piece.key, fmt::format("{}:{}", piece.letter, betza));
        std::vector<IniEntry> entries = entries_for_new_moves(rules, piece, betza);
        if (entries.empty()) return;
        // One section cannot give a letter to two pieces.
        if (is_own && !piece.is_king()) text_.remove(piece.key);
        std::erase_if(entries, [](const IniEntry& entry) { return entry.key == "pieceNames"; });
        text_.set(entries);
        name_piece(piece.letter, piece.name);
    }

    void name_piece(char letter, std::string_view name) {
        std::vector<std::string> words = words_without(text_.find("pieceNames"), letter);
        words.push_back(piece_name_word(letter, name));
        text_.set("pieceNames", join(words, " "));
    }

    void remove_piece(const Rules& rules, PieceType type) {
        const PieceRule& piece = rules.piece(type);
        const Setup old_array = array_of(rules);
        Setup array = old_array;
        for (Occupant& occupant : array.cells) {
            if (occupant.piece != Piece::None &&
                (type_of(occupant.piece) == type || occupant.promoted_from == type))
                occupant = {};
        }
        for (const Color color : kColors) array.hands[make_piece(color, type)] = 0;
        restore_castling(rules, old_array, array, Placing::Array);
        text_.set("startFen", write_fen(rules, array));
        forget_letter(piece.letter);
        text_.remove(piece.key);
        // The parent may have a piece with that letter too.
        const Rules rest = rules_of(text_);
        for (const PieceRule& other : rest.pieces) {
            if (other.letter == piece.letter || other.key == piece.key) text_.set(other.key, "-");
        }
    }

    [[nodiscard]] Rules rules_of(const IniText& text) const {
        return Design(shipped_, text.text(), text.section_number()).rules();
    }

private:
    /// The words of a value such as `p:g s:g`, but for those about the piece.
    static std::vector<std::string> words_without(const IniEntry* entry, char letter) {
        std::vector<std::string> kept;
        if (entry == nullptr) return kept;
        const bool has_letters_after = same_ignoring_case(entry->key, "promotedPieceType");
        for (const std::string_view word : split_words(entry->value)) {
            if (word != "-" && to_lower(word.front()) != letter &&
                !(has_letters_after && to_lower(word.back()) == letter))
                kept.emplace_back(word);
        }
        return kept;
    }

    void forget_letter(char letter) {
        for (const Option& option : supported_options()) {
            const IniEntry* entry = text_.find(option.key);
            if (entry == nullptr || option.schema.kind != ValueSchema::Kind::Pieces) continue;
            std::string letters = entry->value;
            if (std::erase_if(letters, [&](char c) { return to_lower(c) == letter; }) > 0)
                text_.set(option.key, trim(letters).empty() ? "-" : letters);
        }
        for (const char* key : {"pieceNames", "promotedPieceType", "promotionLimit"}) {
            const std::vector<std::string> words = words_without(text_.find(key), letter);
            words.empty() ? text_.remove(key) : text_.set(key, join(words, " "));
        }
    }

    void move_regions(const Rules& before, const Rules& after) {
        const auto everywhere = [](const Rules& rules) {
            return option_values::write_region(rules, Region().set());
        };
        for (const Option& option : supported_options()) {
            if (option.schema.kind != ValueSchema::Kind::Squares || !option.write) continue;
            const std::string old = option.value_in(before);
            const std::string wanted = old == everywhere(before)
                                           ? everywhere(after)
                                           : region_after_resizing(old, before.ranks, after.ranks);
            if (!wanted.empty() && wanted != option.value_in(after)) set_option(option.key, wanted);
        }
    }

    const Catalogue& shipped_;
    IniText& text_;
};

}  // namespace

void apply_edit(const Catalogue& shipped, IniText& text, const Json& edit) {
    Editor editor(shipped, text);
    const std::string& kind = text_field(edit, "kind");
    if (kind == "option") return editor.set_option(text_field(edit, "key"), trim(text_field(edit, "value")));
    if (kind == "place") return editor.place(edit);
    if (kind == "size") return editor.resize(edit);
    if (kind == "add") return editor.add_piece(trim(text_field(edit, "name")), text_field(edit, "betza"));
    const Rules rules = editor.rules_of(text);
    const PieceType type = option_values::read_piece(rules, text_field(edit, "letter"));
    if (kind == "moves") return editor.set_moves(rules, rules.piece(type), text_field(edit, "betza"));
    if (kind == "name") return editor.name_piece(rules.piece(type).letter, trim(text_field(edit, "name")));
    if (kind == "remove") return editor.remove_piece(rules, type);
    refuse("there is no edit of the kind {}", quote(kind));
}

std::string repaired_text(const Catalogue& shipped, const std::optional<std::string>& original,
                          const Json& repair) {
    const std::string heading =
        fmt::format("# Repaired: {}.\n", replaced(text_field(repair, "change"), "\n", " "));
    try {
        IniText text(original.value_or(""), 0);
        text.rename(text_field(repair, "name"));
        text.set(IniText(text_field(repair, "ini"), 0).section().entries);
        if (Design(shipped, text.text(), 0).variant()->hash() == text_field(repair, "rules"))
            return heading + text.text();
    } catch (const InputError&) {
        // The full definition serves in any case.
    }
    return heading + text_field(repair, "definition");
}

}  // namespace fairylab::lab
