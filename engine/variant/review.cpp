#include "engine/variant/review.hpp"

#include <algorithm>

#include "engine/board/game.hpp"
#include "engine/variant/definition.hpp"
#include "engine/variant/peer_dialect.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// Nothing if the parent is unknown or broken. It has its own review.
std::optional<Rules> parent_rules(const Catalogue& catalogue, std::size_t number) {
    if (catalogue.sections()[number].parent.empty()) return Rules();
    try {
        const auto parent = catalogue.parent_of(number);
        return parent ? std::optional(catalogue.variant_of(*parent)->rules()) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

class Reviewer {
public:
    Reviewer(const Catalogue& catalogue, std::size_t number)
        : catalogue_(catalogue),
          number_(number),
          section_(catalogue.sections()[number]),
          review_{section_.name, {}, {}} {}

    Review review() && {
        check_name();
        for (const IniEntry& entry : section_.entries) check_line(entry);
        try {
            const VariantPtr variant = catalogue_.variant_of(number_);
            for (const std::string& doubt : variant->rules().doubts)
                doubt.starts_with(section_.source + ':') ? review_.warnings.push_back(doubt)
                                                         : warn(section_.line, doubt);
            if (!catalogue_.is_shipped(number_)) check_for_peer(variant->rules());
            const Game start(variant);
            check_pieces(start);
            check_idle_options(variant->rules());
            check_idle_moves(start);
            check_idle_ends(variant->rules());
            check_ends(start);
        } catch (const InputError& error) {
            add_error(error);
            read_leniently(catalogue_, number_, [&](const InputError& further) { add_error(further); });
        }
        return std::move(review_);
    }

private:
    void warn(int line, const std::string& remark) {
        review_.warnings.push_back(section_.place(line) + ": " + remark);
    }

    void add_error(const InputError& error) {
        if (std::ranges::count(review_.errors, error.what()) == 0) review_.errors.emplace_back(error.what());
    }

    /// The line that sets the option in this section, if one does.
    [[nodiscard]] std::optional<int> line_of(std::string_view key) const {
        const IniEntry* entry = section_.find(key);
        return entry != nullptr ? std::optional(entry->line) : std::nullopt;
    }

    void check_name() {
        const auto later = std::span(catalogue_.sections()).subspan(number_ + 1);
        const auto twin = std::ranges::find_if(
            later, [&](const IniSection& other) { return same_ignoring_case(other.name, section_.name); });
        if (twin != later.end())
            warn(section_.line, fmt::format("the section at {} has the same name, and hides this one",
                                            twin->place(twin->line)));
    }

    void check_line(const IniEntry& entry) {
        try {
            at_place(section_.place(entry.line), [&] { check_entry(entry); });
        } catch (const InputError& error) {
            add_error(error);
            return;
        }
        if (const int last = line_of(entry.key).value(); last != entry.line)
            warn(entry.line, fmt::format("{} is set again on line {}, which wins", entry.key, last));
    }

    void check_for_peer(const Rules& rules) {
        if (const auto misreading = peer_misreading(catalogue_, number_)) warn(section_.line, *misreading);
        const auto parent_number = section_.parent.empty() ? std::nullopt : catalogue_.parent_of(number_);
        if (const auto need =
                parent_number ? peer_prerequisite(catalogue_.sections()[*parent_number]) : std::nullopt)
            review_.notes.push_back(section_.place(section_.line) + ": " + *need);
        for (const IniEntry& entry : section_.entries) {
            if (line_of(entry.key) != entry.line) continue;
            if (const auto misreading = peer_misreading(rules, entry)) warn(entry.line, *misreading);
        }
        check_pairs_for_peer();
        if (section_.parent.empty() || line_of("promotedPieceType")) return;
        const Rules parent = parent_rules(catalogue_, number_).value_or(Rules());
        for (const auto& [key, form] : parent.promoted_forms) {
            if (const auto type = rules.type_with_key(key); type && !rules.promoted_form(*type))
                warn(
                    section_.line,
                    fmt::format("the {} no longer promotes, though in Fairy-Stockfish it still becomes a {}; "
                                "set promotedPieceType",
                                rules.piece(*type).name, form));
        }
    }

    /// Where one line makes the peer skip or overrule another.
    void check_pairs_for_peer() {
        for (const auto& [loser, winner] : {std::pair("doubleStepRankMin", "doubleStepRank"),
                                            {"wallingRegionWhite", "wallingRegion"},
                                            {"wallingRegionBlack", "wallingRegion"}}) {
            if (const auto line = line_of(loser); line && line_of(winner))
                warn(*line,
                     fmt::format("Fairy-Stockfish would ignore {} beside {}; write a region for each side",
                                 loser, winner));
        }
    }

    void check_pieces(const Game& start) {
        const Rules& rules = start.rules();
        const Setup array = start.setup();
        for (const PieceType type : rules.types()) {
            const PieceRule& piece = rules.piece(type);
            const auto line = line_of(piece.key);
            if (!line) continue;
            const auto leads_to_it = [&](PieceType other) { return rules.promoted_form(other) == type; };
            const auto appears_for = [&](Color color) {
                return start.count(color, type) > 0 || rules.drops.free ||
                       piece.is_in(rules.promotion_choices[color]);
            };
            if (std::ranges::none_of(kColors, appears_for) &&
                std::ranges::none_of(rules.types(), leads_to_it) &&
                std::ranges::count(array.cells, type, &Occupant::promoted_from) == 0)
                warn(*line, fmt::format("the {} ({}) is not in startFen, and nothing promotes to it",
                                        piece.name, piece.letter));
            if (piece.movement == Movement() && piece.key != "immobile")
                warn(*line, fmt::format("the {} has no move", piece.name));
            if (piece.is_chess_pawn() && rules.promotion_choices[Color::White].empty() &&
                !rules.promoted_form(type) && !line_of("promotionPieceTypes"))
                warn(*line, "pawns have nothing to promote to; set promotionPieceTypes");
            if (piece.movement.has_first_moves() && !rules.double_step)
                warn(*line,
                     fmt::format("the initial moves of the {} are never played, as doubleStep is false",
                                 piece.name));
        }
    }

    /// Unless `is_met`, warns of each line that turns on an option with one of these beginnings.
    void needs(std::initializer_list<std::string_view> prefixes, bool is_met, std::string_view what) {
        for (const IniEntry& entry : section_.entries) {
            const auto begins = [&](std::string_view prefix) {
                return to_lower(entry.key).starts_with(prefix);
            };
            const bool turns_off = entry.value == "-" || entry.value == "0" ||
                                   same_ignoring_case(entry.value, "false") ||
                                   same_ignoring_case(entry.value, "none");
            if (!is_met && !turns_off && std::ranges::any_of(prefixes, begins))
                warn(entry.line, fmt::format("{} does nothing without {}", entry.key, what));
        }
    }

    void check_idle_options(const Rules& rules) {
        const ExtinctionRules& extinction = rules.extinction;
        needs({"drop", "capturestohand"}, rules.drops.allowed || rules.seirawan_gating, "pieceDrops");
        needs({"flagpiece", "flagmove"}, rules.flag.exists(), "flagRegion");
        needs({"extinctionpiece", "extinctionclaim"}, extinction.fate || extinction.pseudo_royal,
              "extinctionValue");
        needs({"extinctionvalue", "extinctionpseudo"}, !rules.types_in(extinction.pieces).empty(),
              "extinctionPieceTypes");
        needs({"stalematepiececount"}, rules.stalemate != GameValue::Draw, "a stalemateValue of win or loss");
        needs({"piecedemotion", "piecepromotiononcapture"}, !rules.promoted_forms.empty(),
              "promotedPieceType");
        needs({"soldierpromotionrank"}, rules.type_with_key("soldier").has_value(), "a soldier");
        needs({"shogipawndrop"}, rules.drops.allowed && rules.type_with_key("shogiPawn"),
              "a shogiPawn to drop");
        needs({"duplecheck"}, extinction.pseudo_royal, "extinctionPseudoRoyal");
        needs({"perpetual", "nfoldvalue"}, rules.repetition_limit > 0, "nFoldRule");
        needs({"checkcounting"}, rules.checking && rules.type_with_key("king"), "a king that may be checked");
        for (const IniEntry& entry : section_.entries) {
            const std::string key = to_lower(entry.key);
            const auto is_its = [&](const PieceRule& piece) {
                return key.substr(std::string_view("mobilityregionwhite").size()) == to_lower(piece.key);
            };
            if (key.starts_with("mobilityregion") && std::ranges::none_of(rules.pieces, is_its))
                warn(entry.line, fmt::format("{} is about a piece that this game does not have", entry.key));
        }
    }

    void check_idle_moves(const Game& start) {
        const Rules& rules = start.rules();
        const DropRules& drops = rules.drops;
        const auto has = [&](std::string_view key) { return rules.type_with_key(key).has_value(); };
        needs({"mustdrop", "freedrops", "enclosingdrop", "sittuyinrookdrop", "castlingdroppedpiece"},
              drops.allowed, "pieceDrops");
        needs({"mustdroptype"}, drops.forced, "mustDrop");
        needs({"enclosingdropstart"}, drops.enclosure != Enclosure::None, "enclosingDrop");
        needs({"sittuyinrookdrop"}, has("rook"), "a rook");
        needs({"dropoppositecoloredbishop"}, has("bishop"), "a bishop");
        needs({"castlingdroppedpiece"}, rules.castling, "castling");
        needs({"blastimmunetypes", "petrifyblastpieces"}, rules.captures.explodes, "blastOnCapture");
        needs({"wallormove", "wallingregion"}, rules.walls.exist(), "wallingRule");
        needs({"seirawangating", "cambodianmoves"}, rules.gating, "gating");
        needs({"gating"}, rules.seirawan_gating || rules.cambodian_moves, "seirawanGating or cambodianMoves");
        needs({"seirawangating", "cambodianmoves"}, !rules.gating || start.setup().gates.any(),
              "the files of the unmoved pieces, in the castling field of startFen");
        needs({"multimovecheck"}, rules.turns.are_series(), "multimoves or progressiveMultimove");
        if (start.setup().turn == 1 && start.side_to_move() == Color::Black &&
            rules.turns.length(0) != rules.turns.length(1))
            warn(line_of("startFen").value_or(section_.line),
                 "with Black to move, the game begins with its second turn; write b1 in startFen to begin "
                 "with the first");
        needs({"sittuyinpromotion"}, has("pawn"), "a pawn");
        needs({"shatarmaterule"}, has("king") || rules.extinction.pseudo_royal, "a king");
        needs({"makpongrule", "bikjangrule", "chasingrule"}, has("king"), "a king");
    }

    void check_idle_ends(const Rules& rules) {
        const ConnectionRules& connection = rules.connection;
        needs({"chasingrule", "moverepetitionillegal"}, rules.repetition_limit > 0, "nFoldRule");
        needs({"connectpiece", "connectvalue", "connecthorizontal", "connectvertical", "connectdiagonal"},
              connection.exists(), "connectN, collinearN, connectNxN or connectRegion1 and 2");
        needs({"connectregion1white", "connectregion2white"}, connection.has_chain(Color::White),
              "both of White's regions");
        needs({"connectregion1black", "connectregion2black"}, connection.has_chain(Color::Black),
              "both of Black's regions");
        const int side = std::min(rules.files, rules.ranks);
        const int longest =
            std::max({connection.along_ranks * rules.files, connection.along_files * rules.ranks,
                      connection.along_diagonals * side});
        for (const auto& [key, size, room] : {std::tuple("connectN", connection.row, longest),
                                              {"collinearN", connection.collinear, longest},
                                              {"connectNxN", connection.block, side}}) {
            if (size > room)
                warn(line_of(key).value_or(section_.line),
                     room == 0 ? fmt::format("{} does nothing, as no direction counts", key)
                               : fmt::format("{} does nothing, as it is {} and the board has room for {}",
                                             key, size, room));
        }
    }

    void check_ends(const Game& start) {
        const Rules& rules = start.rules();
        const int fen_line = line_of("startFen").value_or(section_.line);
        if (const auto outcome = start.outcome())
            warn(fen_line, fmt::format("the game is over before it begins ({})",
                                       ending_words(name_of(outcome->ending))));
        if (rules.check_counting && start.setup().checks_left[Color::White] == 1 && line_of("checkCounting"))
            warn(fen_line, "the first check wins; for three, put 3+3 before the counters in startFen");
        const bool has_goal = rules.type_with_key("king") || rules.extinction.fate ||
                              rules.extinction.pseudo_royal || rules.flag.exists() || rules.castling_wins() ||
                              (rules.connection.exists() && rules.connection.fate != GameValue::Draw) ||
                              rules.material_counting != MaterialCounting::None ||
                              rules.repetition.forbids_shuffling;
        if (!has_goal && rules.stalemate == GameValue::Draw && rules.repetition.fate == GameValue::Draw)
            warn(section_.line, "nobody can win: there is no king, and no other goal");
    }

    const Catalogue& catalogue_;
    std::size_t number_;
    const IniSection& section_;
    Review review_;
};

}  // namespace

std::optional<Rules> read_leniently(const Catalogue& catalogue, std::size_t number,
                                    const std::function<void(const InputError&)>& on_error) {
    const std::optional<Rules> parent = parent_rules(catalogue, number);
    IniSection rest = catalogue.sections()[number];
    // If a bad line was to define a piece, the lines that name its letter are not at fault.
    std::string lost_letters;
    while (parent) {
        try {
            return apply_section(*parent, rest);
        } catch (const InputError& error) {
            const std::string_view cause = error.what();
            const auto follows = [&](char letter) {
                return to_lower(cause).find(fmt::format("no piece has the letter '{}'", letter)) !=
                       std::string::npos;
            };
            if (on_error && std::ranges::none_of(lost_letters, follows)) on_error(error);
            const auto bad = std::ranges::find_if(rest.entries, [&](const IniEntry& entry) {
                return cause.starts_with(rest.place(entry.line) + ':');
            });
            if (bad == rest.entries.end()) break;
            const auto words = split_words(bad->value);
            const std::string_view letter = words.empty() ? "" : split(words.back(), ':').front();
            if (letter.size() == 1) lost_letters += to_lower(letter[0]);
            rest.entries.erase(bad);
        }
    }
    return std::nullopt;
}

Review review_section(const Catalogue& catalogue, std::size_t number) {
    return Reviewer(catalogue, number).review();
}

}  // namespace fairylab
