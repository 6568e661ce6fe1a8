#include <algorithm>

#include "engine/variant/option_table.hpp"
#include "engine/variant/option_values.hpp"
#include "engine/variant/piece_options.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

using namespace option_values;

void read_promotion_limits(Rules& rules, std::string_view text) {
    for (const auto& [type, limit] : read_piece_pairs(rules, text))
        rules.promotion_limits[rules.piece(type).key] = parse_number(limit, 0, kMaxSquares);
    std::erase_if(rules.promotion_limits, [](const auto& entry) { return entry.second == 0; });
}

std::string write_promotion_limits(const Rules& rules) {
    std::vector<std::string> words;
    for (const PieceRule& piece : rules.pieces) {
        if (rules.promotion_limits.contains(piece.key))
            words.push_back(fmt::format("{}:{}", piece.letter, rules.promotion_limits.at(piece.key)));
    }
    return join(words, " ");
}

void add_mobility_option(OptionTable& table, Color color, const std::string& key) {
    table.add(
        {mobility_option(color, key),
         [=](Rules& rules, std::string_view text) { rules.mobility_regions[color][key] = read_region(text); },
         [=](const Rules& rules) -> std::string {
             if (!rules.mobility_regions[color].contains(key)) return "";
             const auto type = rules.type_with_key(key);
             if (!type || rules.mobility_region(color, *type).all()) return "";
             return write_region(rules, rules.mobility_region(color, *type));
         },
         false});
    table.describe({ValueSchema::Kind::Squares});
}

void add_move_options(OptionTable& table) {
    for (const std::string& key : piece_option_keys()) {
        for (const Color color : kColors) add_mobility_option(table, color, key);
    }
    table.number("soldierPromotionRank", &Rules::soldier_rank, 1, kMaxRanks);
    // Betza's 'O' adds a piece to this set, so the set is written out whenever another than the king has one.
    table.piece_sets("castlingKingPiece", &Rules::castling_kings, [](const Rules& rules) {
        return std::ranges::any_of(rules.pieces, [&](const PieceRule& piece) {
            const auto is_unusual = [&](const PieceKeys& kings) {
                return piece.is_in(kings) != piece.is_king() || kings.contains(kAnyPiece) ||
                       (!piece.is_king() && !piece.castlings.empty());
            };
            return std::ranges::any_of(rules.castling_kings, is_unusual);
        });
    });
    table.flag("oppositeCastling", &Rules::opposite_castling);
    table.flag("checking", &Rules::checking);
    table.flag("mustCapture", &Rules::must_capture);
    table.flag("flyingGeneral", &Rules::flying_general);
}

void add_pawn_options(OptionTable& table) {
    table.piece_sets("promotionPawnTypes", &Rules::promoting_pawns);
    table.add({"promotionLimit", read_promotion_limits, write_promotion_limits});
    table.flag("piecePromotionOnCapture", &Rules::promotes_by_capture);
    table.flag("pieceDemotion", &Rules::demotion);
    table.regions("tripleStepRegion", &Rules::triple_step_region);
    table.regions("enPassantRegion", &Rules::en_passant_region);
    table.shorthand("enPassantRegion", {"enPassantRegionWhite", "enPassantRegionBlack"});
    // Betza's 'e' adds a piece to this set, so the set is written out whenever a piece has an 'e'.
    table.piece_sets("enPassantTypes", &Rules::en_passant_takers, [](const Rules& rules) {
        return std::ranges::any_of(rules.types(), [&](PieceType type) {
            const PieceRule& piece = rules.piece(type);
            const auto is_unusual = [&](Color color) {
                return rules.takes_en_passant(color, type) != piece.is_chess_pawn();
            };
            return piece.names_en_passant() || std::ranges::any_of(kColors, is_unusual);
        });
    });
    table.shorthand("pawnTypes", {"promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"});
}

void add_drop_options(OptionTable& table) {
    table.flag("pieceDrops", {&Rules::drops, &DropRules::allowed});
    table.flag("capturesToHand", {&Rules::drops, &DropRules::captures_to_hand});
    table.flag("dropLoop", {&Rules::drops, &DropRules::keep_promotion});
    table.flag("dropPromoted", {&Rules::drops, &DropRules::either_face});
    table.flag("dropChecks", {&Rules::drops, &DropRules::may_check});
    table.flag("firstRankPawnDrops", {&Rules::drops, &DropRules::pawn_on_first_rank});
    table.flag("promotionZonePawnDrops", {&Rules::drops, &DropRules::pawn_in_promotion_region});
    table.flag("shogiPawnDropMateIllegal", {&Rules::drops, &DropRules::pawn_mate_loses});
    table.regions("dropRegion", {&Rules::drops, &DropRules::region});
    table.shorthand("whiteDropRegion", {"dropRegionWhite"});
    table.shorthand("blackDropRegion", {"dropRegionBlack"});
    table.pieces("dropNoDoubled", {&Rules::drops, &DropRules::limited_by_file});
    table.number("dropNoDoubledCount", {&Rules::drops, &DropRules::most_on_file}, 0, kMaxRanks);
}

void add_extinction_options(OptionTable& table) {
    table.add({"extinctionValue",
               [](Rules& rules, std::string_view text) {
                   rules.extinction.fate.reset();
                   if (!same_ignoring_case(text, "none")) rules.extinction.fate = read_game_value(text);
               },
               [](const Rules& rules) {
                   return rules.extinction.fate ? write_game_value(*rules.extinction.fate) : "";
               }});
    table.describe({ValueSchema::Kind::Choice, {"none", "draw", "loss", "win"}}, [](const Rules& rules) {
        return rules.extinction.fate ? write_game_value(*rules.extinction.fate) : "none";
    });
    table.pieces("extinctionPieceTypes", {&Rules::extinction, &ExtinctionRules::pieces});
    table.number("extinctionPieceCount", {&Rules::extinction, &ExtinctionRules::count}, 0, kMaxSquares);
    table.number("extinctionOpponentPieceCount", {&Rules::extinction, &ExtinctionRules::opponent_count}, 0,
                 kMaxSquares);
    table.flag("extinctionClaim", {&Rules::extinction, &ExtinctionRules::claim});
    table.flag("extinctionPseudoRoyal", {&Rules::extinction, &ExtinctionRules::pseudo_royal});
    table.flag("dupleCheck", {&Rules::extinction, &ExtinctionRules::duple_check});
}

void add_flag_options(OptionTable& table) {
    table.piece_sets("flagPiece", {&Rules::flag, &FlagRules::pieces});
    table.regions("flagRegion", {&Rules::flag, &FlagRules::region});
    table.shorthand("flagRegion", {"flagRegionWhite", "flagRegionBlack"});
    table.shorthand("whiteFlag", {"flagRegionWhite"});
    table.shorthand("blackFlag", {"flagRegionBlack"});
    table.number("flagPieceCount", {&Rules::flag, &FlagRules::count}, 1, kMaxSquares);
    table.flag("flagPieceBlockedWin", {&Rules::flag, &FlagRules::full_region_wins});
    table.flag("flagMove", {&Rules::flag, &FlagRules::allows_reply});
    table.flag("flagPieceSafe", {&Rules::flag, &FlagRules::must_be_safe});
}

}  // namespace

std::string mobility_option(Color color, const std::string& piece_key) {
    return fmt::format("mobilityRegion{}{}{}", name_of(color), to_upper(piece_key[0]), piece_key.substr(1));
}

void add_general_options(OptionTable& table) {
    add_move_options(table);
    add_pawn_options(table);
    add_drop_options(table);
    add_extinction_options(table);
    add_flag_options(table);
    table.fate("checkmateValue", &Rules::checkmate);
    table.flag("stalematePieceCount", &Rules::stalemate_by_count);
    table.flag("checkCounting", &Rules::check_counting);
    table.fate("nFoldValue", {&Rules::repetition, &RepetitionRules::fate});
    table.flag("nFoldValueAbsolute", {&Rules::repetition, &RepetitionRules::fate_is_whites});
    table.flag("perpetualCheckIllegal", {&Rules::repetition, &RepetitionRules::perpetual_check_loses});
}

}  // namespace fairylab
