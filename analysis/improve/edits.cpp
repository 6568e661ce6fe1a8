#include "analysis/improve/edits.hpp"

#include "analysis/improve/differences.hpp"
#include "analysis/improve/move_edits.hpp"
#include "analysis/values/worth.hpp"
#include "engine/edit/armies.hpp"
#include "engine/edit/changes.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/description.hpp"
#include "engine/variant/option_values.hpp"
#include "engine/variant/options.hpp"
#include "engine/variant/piece_options.hpp"
#include "engine/variant/worth.hpp"
#include "selfplay/openings/imbalance.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// An edit that changes an army's worth by more than this share makes another game, unless it levels the two.
constexpr double kLargestChangeOfArmy = 0.3;

EditKind kind_of_usual(const IniEntry& entry) {
    if (entry.key == "startFen") return EditKind::Array;
    if (entry.key == "stalemateValue") return EditKind::TieBreak;
    if (entry.key == "nMoveRule") return EditKind::Draws;
    return entry.key.starts_with("promotion") ? EditKind::Promotion : EditKind::Play;
}

/// Whether a special option is about how a game ends.
bool ends_games(std::string_view key) {
    constexpr std::string_view kBeginnings =
        "adjudicate bikjang checkCounting collinear connect duple extinction flag moveRepetition nFold "
        "perpetual "
        "shatarMate shogiPawnDropMate stalemate";
    return std::ranges::any_of(split_words(kBeginnings),
                               [&](std::string_view word) { return key.starts_with(word); });
}

std::vector<std::string> sentences_not_in(const Rules& rules, const Rules& other) {
    std::vector<std::string> own = rule_sentences(rules);
    const std::vector<std::string> theirs = rule_sentences(other);
    std::erase_if(own, [&](const std::string& sentence) { return std::ranges::count(theirs, sentence) > 0; });
    return own;
}

/// Offers every edit that the game has room for.
class EditMaker {
public:
    EditMaker(const Variant& game, const Kept& kept)
        : game_(game),
          rules_(game.rules()),
          kept_(kept),
          array_(parse_fen(rules_, rules_.start_fen)),
          king_(rules_.type_with_key("king")),
          pawn_(rules_.pawn_like_type()),
          officers_(types_in_array(rules_)),
          hashes_{game.hash()} {
        std::erase(officers_, pawn_);
    }

    void take_usual(bool with_handicaps) {
        for (const Candidate& usual : usual_candidates(game_, with_handicaps)) {
            // So that it can begin a sentence.
            const char* subject = is_digit(usual.description.at(1)) ? "the pieces on " : "";
            offer({kind_of_usual(usual.entries.front()), subject + usual.description}, usual.entries);
        }
    }

    void change_draws() {
        if (rules_.move_limit >= 20)
            offer({EditKind::Draws,
                   fmt::format("a draw after {} moves without progress", rules_.move_limit / 2)},
                  {{"nMoveRule", std::to_string(rules_.move_limit / 2)}});
        if (rules_.repetition_limit > 0 && rules_.repetition.fate == GameValue::Draw) {
            offer({EditKind::TieBreak, "a side whose move would draw by repetition loses"},
                  {{"nFoldValue", "win"}});
            if (king_)
                offer({EditKind::TieBreak, "perpetual check loses"}, {{"perpetualCheckIllegal", "true"}});
        }
        if (rules_.material_counting == MaterialCounting::None && rules_.rewards_material())
            offer({EditKind::TieBreak, "a game that would be drawn goes to the side with more pieces"},
                  {{"materialCounting", "unweighted"}});
    }

    void change_goals() {
        if (rules_.flag.exists()) {
            offer({EditKind::Goal, "a side that reaches the goal must allow one reply"},
                  {{"flagMove", "true"}});
            offer({EditKind::Goal, "a piece must be safe on the goal to win"}, {{"flagPieceSafe", "true"}});
            if (king_)
                offer({EditKind::Goal, "no square is a goal"},
                      {{"flagRegionWhite", "-"}, {"flagRegionBlack", "-"}});
        }
        if (!king_ || !rules_.rewards_material()) return;
        if (!rules_.flag.exists()) offer_marches(*king_);
        if (!rules_.extinction.fate)
            offer(
                {EditKind::Goal, fmt::format("a side with only its {} left loses", name(*king_))},
                {{"extinctionValue", "loss"}, {"extinctionPieceTypes", "*"}, {"extinctionPieceCount", "1"}});
        Rules counting = rules_;
        counting.check_counting = true;
        for (const int checks : {3, 5}) {
            Setup setup = array_;
            setup.checks_left.fill(checks);
            offer({EditKind::Goal, fmt::format("a side wins by giving {} checks", checks)},
                  {{"checkCounting", "true"}, {"startFen", write_fen(counting, setup)}});
        }
    }

    void change_promotion() {
        if (pawn_ && !rules_.promoted_form(*pawn_)) change_choices(*pawn_);
        if (rules_.promoted_forms.empty() || officers_.empty()) return;
        for (const PieceType type : types_in_array(rules_)) {
            for (const PieceType form : valued_types(rules_)) {
                if (form != type && form != pawn_ &&
                    (rules_.promoted_form(type) || form == officers_.front()))
                    offer_form(type, form);
            }
        }
        const Region& white = rules_.promotion_region[Color::White];
        const Region& black = rules_.promotion_region[Color::Black];
        if (const Region later = white & white << kMaxFiles; !rules_.is_off_board(later) && later.any())
            offer({EditKind::Promotion, "promotion one rank later"},
                  region_entries(rules_, "promotionRegion", later, black & black >> kMaxFiles));
    }

    /// Switches each special rule of the game off, and moves each of its numbers by one.
    void vary_options_in_use() {
        for (const Option& option : supported_options()) {
            const std::string value = option.is_general && option.write ? option.write(rules_) : "";
            if (value == "true" || value == "false")
                offer_option(option.key, value == "true" ? "false" : "true");
            if (const auto number = to_number<int>(value)) {
                for (const int step : {-1, 1}) offer_option(option.key, std::to_string(*number + step));
            }
        }
    }

    void change_moves() {
        for (const PieceType type : valued_types(rules_)) {
            const PieceRule& piece = rules_.piece(type);
            const bool is_a_form = std::ranges::any_of(
                rules_.promoted_forms, [&](const auto& pair) { return pair.second == piece.key; });
            if (has_fixed_moves(rules_, piece) || piece.movement == Movement{} ||
                (count_in_array(rules_, type) == 0 && !is_a_form))
                continue;
            for (const auto& [betza, clause] : move_edits_of(rules_, piece))
                offer({EditKind::Moves, fmt::format("the {} {}", piece.name, clause), letter(type)},
                      {{"moves." + letter(type), betza}});
        }
        if (king_ && rules_.piece(*king_).movement == parse_betza("K")) weaken_king(*king_);
    }

    /// Where the armies differ, one piece of either may be exchanged for another of the game's.
    void exchange_pieces() {
        if (rules_.chess960 || has_equal_armies(rules_)) return;
        std::set<Piece> seen;
        for (const Coord at : rules_.squares()) {
            const Piece piece = array_[at].piece;
            if (std::ranges::count(officers_, type_of(piece)) == 0 || !seen.insert(piece).second) continue;
            for (const PieceType other : officers_) {
                Setup setup = array_;
                setup[at] = {make_piece(color_of(piece), other)};
                offer({EditKind::Array,
                       fmt::format("{}'s {} on {} is exchanged for another {}", name_of(color_of(piece)),
                                   name(type_of(piece)), at.name(), name(other))},
                      {{"startFen", array_fen(rules_, setup)}});
            }
        }
    }

    std::vector<Edit> take() { return std::move(edits_); }

private:
    [[nodiscard]] const std::string& name(PieceType type) const { return rules_.piece(type).name; }
    [[nodiscard]] std::string letter(PieceType type) const { return {rules_.piece(type).letter}; }

    void offer_marches(PieceType king) {
        const auto offer_goal = [&](const char* place, const Region& white, const Region& black) {
            std::vector<IniEntry> entries = region_entries(rules_, "flagRegion", white, black);
            entries.push_back({"flagPiece", letter(king)});
            offer({EditKind::Goal, fmt::format("a side wins by bringing its {} to {}", name(king), place)},
                  entries);
        };
        offer_goal("the last rank", whole_rank(rules_.ranks - 1), whole_rank(0));
        offer_goal("the last rank but one", whole_rank(std::max(rules_.ranks - 2, 0)), whole_rank(1));
        Region centre;
        ByColor<Region> thrones{};
        for (const Coord at : rules_.squares()) {
            centre[at.cell()] = std::abs(2 * at.file + 1 - rules_.files) <= 1 &&
                                std::abs(2 * at.rank + 1 - rules_.ranks) <= 1;
            for (const Color color : kColors)
                thrones[color][at.cell()] = array_[at].piece == make_piece(color, king);
        }
        offer_goal("the centre", centre, centre);
        if (!rules_.chess960)
            offer_goal("the square where the other began", thrones[Color::Black], thrones[Color::White]);
    }

    void change_choices(PieceType pawn) {
        const auto promotes = [&](Color color) {
            const Region& zone = rules_.promotion_region[color];
            return rules_.promotes_by_choice(color, pawn) && zone.any() && !rules_.is_off_board(zone) &&
                   !rules_.types_in(rules_.promotion_choices[color]).empty();
        };
        std::vector<IniEntry> entries;
        if (!std::ranges::all_of(kColors, promotes)) {
            entries = region_entries(rules_, "promotionRegion", whole_rank(rules_.ranks - 1), whole_rank(0));
            entries.push_back({"promotionPawnTypes", letter(pawn)});
        }
        const auto offer_choices = [&](const std::string& words, const std::string& letters) {
            std::vector<IniEntry> all = entries;
            all.push_back({"promotionPieceTypes", letters});
            offer({EditKind::Promotion, fmt::format("the {} promotes {}", name(pawn), words), letter(pawn)},
                  all);
        };
        std::string letters;
        for (const PieceType type : officers_) letters += letter(type);
        if (!letters.empty()) offer_choices("to any other piece of the array", letters);
        for (const PieceType type : officers_) offer_choices("only to " + name(type), letter(type));
    }

    void offer_form(PieceType type, PieceType form) {
        // All the pairs are written, as this line takes the place of an earlier edit's.
        std::vector<std::string> pairs;
        for (const PieceType one : rules_.types()) {
            if (const auto its_form = one == type ? form : rules_.promoted_form(one))
                pairs.push_back(letter(one) + ':' + letter(*its_form));
        }
        offer(
            {EditKind::Promotion, fmt::format("the {} promotes to {}", name(type), name(form)), letter(type)},
            {{"promotedPieceType", join(pairs, " ")}});
    }

    void weaken_king(PieceType king) {
        const auto label = [&](const char* clause) {
            return EditLabel{EditKind::Moves, fmt::format("the {} {}", name(king), clause), letter(king), 2};
        };
        std::vector<IniEntry> entries{{"king", letter(king) + ":W"}};
        // A piece that is defined again loses its name.
        const Option& names = *find_option("pieceNames");
        if (name(king) != "King") entries.push_back({names.key, names.write(rules_)});
        offer(label("loses a move (no longer moves one square diagonally)"), entries);
        const auto home_of = [&](Color color) {
            const int rank = rules_.back_rank(color);
            return IniEntry{
                mobility_option(color, "king"),
                option_values::write_region(rules_, whole_rank(rank) | whole_rank(rank + sign(color)))};
        };
        if (rules_.ranks > 4 && rules_.mobility_region(Color::White, king).all() && !rules_.flag.exists())
            offer(label("keeps to its first two ranks"), {home_of(Color::White), home_of(Color::Black)});
    }

    /// Its words are those of the rules that come or go.
    void offer_option(const std::string& key, const std::string& value) {
        const auto changed = rules_with({{key, value}});
        if (!changed) return;
        const std::string come = join(sentences_not_in(changed->rules, rules_), " ");
        const std::string gone = join(sentences_not_in(rules_, changed->rules), " ");
        std::string words = come + (come.empty() || gone.empty() ? "" : " It was: ") + gone;
        if (words.empty()) return;
        words.pop_back();
        offer({ends_games(key) ? EditKind::Goal : EditKind::Play,
               fmt::format("a rule is {} ({})", come.empty() ? "dropped" : "changed", words)},
              {{key, value}});
    }

    /// Empty if the game has no room for the change.
    [[nodiscard]] std::optional<Edit> rules_with(std::vector<IniEntry> changes) const {
        try {
            const IniSection section =
                spelt_out(rules_, {rules_.name, rules_.name, "", 0, std::move(changes)});
            Rules rules = apply_section(rules_, section);
            // As a variant writes it, or the hashes of the two would differ.
            rules.start_fen = write_fen(rules, parse_fen(rules, rules.start_fen));
            return Edit{{}, section.entries, std::move(rules)};
        } catch (const InputError&) {
            return std::nullopt;
        }
    }

    [[nodiscard]] bool is_kept(const EditLabel& label) const {
        if (label.kind == EditKind::Array) return kept_.array;
        if (label.kind > EditKind::Array) return kept_.goal;
        return kept_.moves || label.piece.find_first_of(kept_.letters) != std::string::npos;
    }

    [[nodiscard]] bool touches_kept_piece(const Rules& changed) const {
        if (kept_.letters.empty()) return false;
        std::string letters = pieces_changed(rules_, changed);
        const Setup array = parse_fen(changed, changed.start_fen);
        for (const Coord at : rules_.squares()) {
            for (const Piece piece : {array_[at].piece, array[at].piece}) {
                if (piece != Piece::None && array_[at].piece != array[at].piece)
                    letters += letter(type_of(piece));
            }
        }
        return letters.find_first_of(kept_.letters) != std::string::npos;
    }

    [[nodiscard]] std::pair<double, double> rough_armies(const Rules& rules) const {
        const auto worth = [&](const PieceRule& piece) { return rough_worth(rules_, piece.movement); };
        return {army_worth(rules, Color::White, worth), army_worth(rules, Color::Black, worth)};
    }

    void offer(EditLabel label, std::vector<IniEntry> changes) {
        std::optional<Edit> edit = is_kept(label) ? std::nullopt : rules_with(std::move(changes));
        if (!edit || touches_kept_piece(edit->rules) || !hashes_.insert(rules_hash(edit->rules)).second)
            return;
        const auto [white, black] = rough_armies(edit->rules);
        const auto [white_before, black_before] = armies_;
        const double change = std::max(std::abs(white - white_before), std::abs(black - black_before)) /
                              std::max({white_before, black_before, 1.0});
        if (change > kLargestChangeOfArmy && std::abs(white - black) >= std::abs(white_before - black_before))
            return;
        // Giving one side the other's array levels any game, and leaves the least of it.
        const bool is_sweeping = label.kind == EditKind::Array && !has_equal_armies(rules_) &&
                                 has_equal_armies(edit->rules) &&
                                 squares_changed(rules_, edit->rules).size() > 2;
        label.size +=
            std::min(change / kLargestChangeOfArmy, 1.0) + (label.changes_who_wins() || is_sweeping ? 1 : 0);
        edit->label = std::move(label);
        edits_.push_back(std::move(*edit));
    }

    const Variant& game_;
    const Rules& rules_;
    const Kept& kept_;
    Setup array_;
    std::optional<PieceType> king_;
    std::optional<PieceType> pawn_;
    std::vector<PieceType> officers_;  ///< the array's other pieces, the strongest first
    std::pair<double, double> armies_ = rough_armies(rules_);
    std::set<std::string> hashes_;
    std::vector<Edit> edits_;
};

}  // namespace

Kept::Kept(const Rules& rules, std::span<const std::string> words) {
    for (const std::string& written : words) {
        const std::string word = to_lower(trim(written));
        const auto piece = std::ranges::find_if(rules.pieces, [&](const PieceRule& one) {
            return word == std::string{one.letter} || word == to_lower(one.name);
        });
        if (bool* part = word == "array"   ? &array
                         : word == "moves" ? &moves
                         : word == "goal"  ? &goal
                                           : nullptr) {
            *part = true;
        } else if (piece != rules.pieces.end()) {
            letters += piece->letter;
        } else {
            refuse("expected array, moves, goal or a piece of {}, not {}", rules.name, quote(written));
        }
    }
}

std::vector<Edit> edits_of(const Variant& game, const Kept& kept, bool with_handicaps) {
    EditMaker maker(game, kept);
    maker.take_usual(with_handicaps);
    maker.change_draws();
    maker.change_goals();
    maker.change_promotion();
    maker.vary_options_in_use();
    if (!kept.moves) maker.change_moves();
    if (with_handicaps) maker.exchange_pieces();
    return maker.take();
}

}  // namespace fairylab
