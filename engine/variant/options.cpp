#include "engine/variant/options.hpp"

#include <algorithm>

#include "engine/variant/option_values.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

using namespace option_values;

/// An option that is one member of Rules. `read` and `write` both take the rules first.
template <class Select, class Read, class Write>
Option member_option(std::string key, Select select, Read read, Write write) {
    return {std::move(key),
            [=](Rules& rules, std::string_view text) { std::invoke(select, rules) = read(rules, text); },
            [=](const Rules& rules) {
                const Rules defaults;
                std::string text = write(rules, std::invoke(select, rules));
                return text == write(rules, std::invoke(select, defaults)) ? "" : text;
            }};
}

template <class Value, class Read, class Write>
Option plain_option(std::string key, Value Rules::*member, Read read, Write write) {
    return member_option(
        std::move(key), member, [=](const Rules&, std::string_view text) { return read(text); },
        [=](const Rules&, const Value& value) { return write(value); });
}

std::string write_number(int number) {
    return std::to_string(number);
}

Option flag_option(std::string key, bool Rules::*member) {
    return plain_option(std::move(key), member, read_flag, [](bool set) { return fmt::format("{}", set); });
}

Option number_option(std::string key, int Rules::*member, int lowest, int highest) {
    return plain_option(
        std::move(key), member, [=](std::string_view text) { return parse_number(text, lowest, highest); },
        write_number);
}

Option file_option(std::string key, int Rules::*member) {
    return plain_option(std::move(key), member, read_file, [](int file) {
        return std::string(1, Coord{file, 0}.file_letter());
    });
}

void add_region(std::vector<Option>& options, const std::string& key, ByColor<Region> Rules::*member) {
    for (const Color color : kColors) {
        const auto select = [=](auto& rules) -> auto& {
            return (rules.*member)[color];
        };
        const auto read = [](const Rules&, std::string_view text) { return read_region(text); };
        options.push_back(member_option(key + name_of(color), select, read, write_region));
    }
}

/// Adds `key` for both colours, then `keyWhite` and `keyBlack`. The defaults name pieces by key, which two
/// spellings of one game need not share, so a set that is in use is always written.
void add_piece_set(std::vector<Option>& options, const std::string& key, ByColor<PieceKeys> Rules::*member,
                   bool (*in_use)(const Rules&)) {
    const auto write_if = [=](bool shared, Color color) {
        return [=](const Rules& rules) {
            const auto& sets = rules.*member;
            const bool same = rules.types_in(sets[Color::White]) == rules.types_in(sets[Color::Black]);
            return in_use(rules) && same == shared ? write_pieces(rules, sets[color]) : "";
        };
    };
    options.push_back(
        {key, [=](Rules& rules, std::string_view text) { (rules.*member).fill(read_pieces(rules, text)); },
         write_if(true, Color::White)});
    for (const Color color : kColors) {
        options.push_back(
            {key + name_of(color),
             [=](Rules& rules, std::string_view text) { (rules.*member)[color] = read_pieces(rules, text); },
             write_if(false, color)});
    }
}

void read_promoted_forms(Rules& rules, std::string_view text) {
    for (const auto& [type, letter] : read_piece_pairs(rules, text)) {
        const PieceRule& piece = rules.piece(type);
        if (letter == "-") {
            rules.promoted_forms.erase(piece.key);
        } else {
            rules.promoted_forms[piece.key] = rules.piece(read_piece(rules, letter)).key;
        }
    }
}

std::string write_promoted_forms(const Rules& rules) {
    std::vector<std::string> words;
    for (const PieceType type : rules.types()) {
        if (const auto form = rules.promoted_form(type)) {
            words.push_back(fmt::format("{}:{}", rules.piece(type).letter, rules.piece(*form).letter));
        }
    }
    return join(words, " ");
}

void read_names(Rules& rules, std::string_view text) {
    if (!is_utf8(text)) refuse("{} is not UTF-8; save the file in that encoding", quote(text));
    for (const auto& [type, word] : read_piece_pairs(rules, text)) {
        std::string& name = rules.pieces[index(type)].name = word;
        std::ranges::replace(name, '_', ' ');
    }
}

std::string write_names(const Rules& rules) {
    std::vector<std::string> words;
    for (const PieceRule& piece : rules.pieces) {
        std::ranges::replace(words.emplace_back(fmt::format("{}:{}", piece.letter, piece.name)), ' ', '_');
    }
    return join(words, " ");
}

void read_assumed(Rules& rules, std::string_view text) {
    std::vector<std::string> keys = unsupported_options();
    for (const Option& option : supported_options()) keys.push_back(option.key);
    rules.assumed.clear();
    if (text == "-") return;
    for (const std::string_view word : split_words(text)) {
        const auto key =
            std::ranges::find_if(keys, [&](const auto& known) { return same_ignoring_case(known, word); });
        if (key == keys.end()) refuse("{} is not an option{}", quote(word), did_you_mean(word, keys));
        rules.assumed.push_back(*key);
    }
}

int read_repetition_limit(std::string_view text) {
    const int limit = parse_number(text, 0, 100);
    if (limit == 1) refuse("1 would end every game before its first move; 0 turns the rule off");
    return limit;
}

std::vector<Option> make_options() {
    std::vector<Option> options{
        plain_option(
            "maxFile", &Rules::files, [](std::string_view text) { return read_file(text) + 1; },
            write_number),
        number_option("maxRank", &Rules::ranks, 1, kMaxRanks),
        {"startFen", [](Rules& rules, std::string_view text) { rules.start_fen = text; },
         [](const Rules& rules) { return rules.start_fen; }},
        {"promotedPieceType", read_promoted_forms, write_promoted_forms},
        flag_option("mandatoryPawnPromotion", &Rules::pawn_must_promote),
        flag_option("mandatoryPiecePromotion", &Rules::piece_must_promote),
        flag_option("immobilityIllegal", &Rules::immobility_illegal),
        flag_option("doubleStep", &Rules::double_step),
        flag_option("castling", &Rules::castling),
        file_option("castlingKingsideFile", &Rules::kingside_file),
        file_option("castlingQueensideFile", &Rules::queenside_file),
        plain_option("stalemateValue", &Rules::stalemate, read_stalemate, write_stalemate),
        number_option("nMoveRule", &Rules::move_limit, 0, 10'000),
        plain_option("nFoldRule", &Rules::repetition_limit, read_repetition_limit, write_number),
    };
    add_region(options, "promotionRegion", &Rules::promotion_region);
    add_region(options, "doubleStepRegion", &Rules::double_step_region);
    add_piece_set(options, "promotionPieceTypes", &Rules::promotion_choices,
                  [](const Rules& rules) { return rules.type_with_key("pawn").has_value(); });
    add_piece_set(options, "castlingRookPieces", &Rules::castling_partners,
                  [](const Rules& rules) { return rules.castling; });
    add_piece_set(options, "nMoveRuleTypes", &Rules::progress_pieces, [](const Rules&) { return true; });

    options.push_back({"pieceNames", read_names, write_names, false});
    options.push_back(
        {"assumedRules", read_assumed, [](const Rules& rules) { return join(rules.assumed, " "); }, false});
    // These serve a GUI or Fairy-Stockfish's evaluation.
    for (const char* key :
         {"pieceToCharTable", "variantTemplate", "pocketSize", "pieceValueMg", "pieceValueEg"}) {
        options.push_back({key, [](Rules&, std::string_view) {}});
    }
    return options;
}

}  // namespace

const std::vector<Option>& supported_options() {
    static const std::vector<Option> options = make_options();
    return options;
}

}  // namespace fairylab
