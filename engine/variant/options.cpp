#include "engine/variant/options.hpp"

#include <algorithm>

#include "engine/variant/option_table.hpp"
#include "engine/variant/option_values.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

using namespace option_values;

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
    require_readable(text);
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

/// These change no rule, so what cannot be read is passed over, as Fairy-Stockfish passes it over.
Option peer_values_option(const char* key, std::size_t phase) {
    const auto read = [=](Rules& rules, std::string_view text) {
        for (const std::string_view word : split_words(text)) {
            const auto type = rules.type_with_letter(word[0]);
            const auto value = word.size() > 2 ? to_number<int>(word.substr(2)) : std::nullopt;
            if (type && value) rules.values_for_peer[phase][rules.piece(*type).key] = *value;
        }
    };
    const auto write = [=](const Rules& rules) {
        std::vector<std::string> words;
        for (const PieceRule& piece : rules.pieces) {
            if (rules.values_for_peer[phase].contains(piece.key))
                words.push_back(
                    fmt::format("{}:{}", piece.letter, rules.values_for_peer[phase].at(piece.key)));
        }
        return join(words, " ");
    };
    return {key, read, write, false};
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

constexpr int kMostRepetitions = 100;

void read_repetition_limit(Rules& rules, std::string_view text) {
    rules.repetition_limit = parse_number(text, 0, kMostRepetitions);
    if (rules.repetition_limit == 1)
        refuse("1 would end every game before its first move; 0 turns the rule off");
}

/// Each side's ranks from `first` to `last`, counted from 1 at its own edge.
ByColor<Region> own_ranks(const Rules& rules, int first, int last) {
    ByColor<Region> regions{};
    for (const Color color : kColors) {
        for (int rank = first; rank <= last; ++rank)
            regions[color] |= whole_rank(rules.back_rank(color) + sign(color) * (rank - 1));
    }
    return regions;
}

void add_board_options(OptionTable& table) {
    table.add({"maxFile", [](Rules& rules, std::string_view text) { rules.files = read_file(text) + 1; },
               [](const Rules& rules) {
                   return rules.files == OptionTable::defaults().files ? "" : std::to_string(rules.files);
               }});
    table.number("maxRank", &Rules::ranks, 1, kMaxRanks);
    table.add({"startFen", [](Rules& rules, std::string_view text) { rules.start_fen = text; },
               [](const Rules& rules) { return rules.start_fen; }});
    // Older files give these regions as ranks.
    table.add({"promotionRank", [](Rules& rules, std::string_view text) {
                   rules.promotion_region = own_ranks(rules, parse_number(text, 1, rules.ranks), rules.ranks);
                   rules.promotion_regions = {};
               }});
    table.add({"doubleStepRank", [](Rules& rules, std::string_view text) {
                   const int rank = parse_number(text, 1, rules.ranks);
                   rules.double_step_region = own_ranks(rules, std::min(rank, 2), rank);
                   rules.first_move_regions = {};
               }});
    table.add({"doubleStepRankMin", [](Rules& rules, std::string_view text) {
                   int last = rules.ranks;
                   while (last > 1 && (rules.double_step_region[Color::White] & whole_rank(last - 1)).none())
                       --last;
                   rules.double_step_region = own_ranks(rules, parse_number(text, 1, last), last);
                   rules.first_move_regions = {};
               }});
}

void add_promotion_options(OptionTable& table) {
    table.regions("promotionRegion", &Rules::promotion_region, &Rules::promotion_regions,
                  [](const Rules& rules, Color color) {
                      std::map<PieceType, Region> regions;
                      for (const PieceType type : rules.types_in(rules.promotion_choices[color]))
                          regions[type] = rules.promotion_region_of(color, type);
                      return regions;
                  });
    table.piece_sets("promotionPieceTypes", &Rules::promotion_choices, [](const Rules& rules) {
        return std::ranges::any_of(rules.types(), [&](PieceType type) {
            return rules.promotes_by_choice(Color::White, type) ||
                   rules.promotes_by_choice(Color::Black, type);
        });
    });
    table.add({"promotedPieceType", read_promoted_forms, write_promoted_forms});
    table.flag("mandatoryPawnPromotion", &Rules::pawn_must_promote);
    table.flag("mandatoryPiecePromotion", &Rules::piece_must_promote);
    table.flag("immobilityIllegal", &Rules::immobility_illegal);
}

FileSet read_files(std::string_view text) {
    FileSet files = 0;
    for (const std::string_view word : split_words(text))
        files |= static_cast<FileSet>(1U << read_file(word));
    return files;
}

/// Adds the option for both sides, and then one for each.
void add_castling_files(OptionTable& table, const std::string& key, bool kingside) {
    const auto write_if = [=](bool shared, Color color) {
        return [=](const Rules& rules) -> std::string {
            const FileSet files = rules.castling_files_by_option(color, kingside);
            const bool is_usual = files == OptionTable::defaults().castling_files_by_option(color, kingside);
            if (is_usual || (files == rules.castling_files_by_option(!color, kingside)) != shared) return "";
            return join(file_letters(files), " ");
        };
    };
    const auto read_shared = [=](Rules& rules, std::string_view text) {
        const FileSet files = read_files(text);
        (kingside ? rules.kingside_file : rules.queenside_file) = std::countr_zero(files);
        for (auto& of_side : rules.castling_files) of_side[kingside] = std::has_single_bit(files) ? 0 : files;
    };
    const auto spell_for = [=](Color color) {
        return [=](const Rules& rules) {
            return join(file_letters(rules.castling_files_by_option(color, kingside)), " ");
        };
    };
    table.add({key, read_shared, write_if(true, Color::White)});
    table.describe({}, spell_for(Color::White));
    for (const Color color : kColors) {
        table.add({key + name_of(color),
                   [=](Rules& rules, std::string_view text) {
                       rules.castling_files[color][kingside] = read_files(text);
                   },
                   write_if(false, color)});
        table.describe({}, spell_for(color));
    }
}

std::string write_kingside_partner_file(const Rules& rules) {
    const bool is_edge = rules.kingside_partner_file >= std::max(rules.files, kFirstLargestBoard.file) - 1;
    return is_edge ? "" : std::string{Coord{rules.kingside_partner_file, 0}.file_letter()};
}

void add_castling_options(OptionTable& table) {
    table.flag("castling", &Rules::castling);
    add_castling_files(table, "castlingKingsideFile", true);
    add_castling_files(table, "castlingQueensideFile", false);
    table.piece_sets("castlingRookPieces", &Rules::castling_partners,
                     [](const Rules& rules) { return rules.castling; });
    table.shorthand("castlingRookPiece", {"castlingRookPieces"});
    table.number("castlingRank", &Rules::castling_rank, 1, kMaxRanks);
    table.file("castlingKingFile", &Rules::castling_king_file);
    table.add({"castlingRookKingsideFile",
               [](Rules& rules, std::string_view text) { rules.kingside_partner_file = read_file(text); },
               write_kingside_partner_file});
    table.file("castlingRookQueensideFile", &Rules::queenside_partner_file);
    table.flag("chess960", &Rules::chess960);
}

void add_notes(OptionTable& table) {
    table.add({"pieceNames", read_names, write_names, false});
    table.add(
        {"assumedRules", read_assumed, [](const Rules& rules) { return join(rules.assumed, " "); }, false});
    table.add(peer_values_option("pieceValueMg", 0));
    table.add(peer_values_option("pieceValueEg", 1));
    // These serve a GUI, or tell what Fairy-Stockfish calls a shipped game.
    for (const char* key : {"pieceToCharTable", "variantTemplate", "pocketSize", kPeerNameKey})
        table.add({key, [](Rules&, std::string_view) {}, {}, false});
}

}  // namespace

void add_plain_options(OptionTable& table) {
    add_board_options(table);
    add_promotion_options(table);
    table.flag("doubleStep", &Rules::double_step);
    table.regions("doubleStepRegion", &Rules::double_step_region, &Rules::first_move_regions,
                  [](const Rules& rules, Color color) {
                      std::map<PieceType, Region> regions;
                      for (const PieceType type : rules.types()) {
                          if (rules.piece(type).has_first_moves())
                              regions[type] = rules.first_move_region(color, type);
                      }
                      return regions;
                  });
    add_castling_options(table);
    table.fate("stalemateValue", &Rules::stalemate);
    table.number("nMoveRule", &Rules::move_limit, 0, 10'000);
    table.piece_sets("nMoveRuleTypes", &Rules::progress_pieces, [](const Rules&) { return true; });
    table.add({"nFoldRule", read_repetition_limit, [](const Rules& rules) {
                   const bool usual = rules.repetition_limit == OptionTable::defaults().repetition_limit;
                   return usual ? "" : std::to_string(rules.repetition_limit);
               }});
    table.describe({ValueSchema::Kind::Number, {}, 0, kMostRepetitions},
                   [](const Rules& rules) { return std::to_string(rules.repetition_limit); });
    add_notes(table);
}

const std::vector<Option>& supported_options() {
    static const std::vector<Option> options = [] {
        OptionTable table;
        add_plain_options(table);
        table.begin_general();
        add_general_options(table);
        add_special_options(table);
        return table.take();
    }();
    return options;
}

const Option* find_option(std::string_view key) {
    const auto found = std::ranges::find(supported_options(), key, &Option::key);
    return found == supported_options().end() ? nullptr : &*found;
}

const std::vector<std::string>& unsupported_options() {
    static const std::vector<std::string> keys{"twoBoards"};
    return keys;
}

bool is_plain(const Rules& rules) {
    const auto king = rules.type_with_key("king");
    const auto has_plain_moves = [](const PieceRule& piece) {
        return piece.movement.initial.empty() && piece.movement.trajectories.empty() &&
               !piece.movement.has([](Step step) { return !step.is_plain() || step.wraps; });
    };
    const auto is_general = [&](const Option& option) {
        return option.is_general && option.write && !option.write(rules).empty();
    };
    return king && !rules.kings_may_change() && rules.piece(*king).movement == parse_betza("K") &&
           std::ranges::all_of(rules.pieces, has_plain_moves) &&
           std::ranges::none_of(supported_options(), is_general);
}

}  // namespace fairylab
