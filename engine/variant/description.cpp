#include "engine/variant/description.hpp"

#include <algorithm>

#include "engine/board/castling_rights.hpp"
#include "engine/variant/move_words.hpp"
#include "engine/variant/option_values.hpp"
#include "engine/variant/wording.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

using wording::names_of;
using wording::Sentences;
using wording::squares_of;
using wording::verb_of;

void add_range_note(const Rules& rules, const Movement& movement, Sentences& notes) {
    const std::vector<Step> rides = short_rides(rules, movement);
    if (rides.empty()) return;
    const auto count_rides = [](const std::vector<Step>& steps) {
        return std::ranges::count_if(steps, &Step::slides);
    };
    const auto [shortest, longest] = std::ranges::minmax(rides, {}, &Step::range);
    const bool is_alike = shortest.range == longest.range &&
                          std::ssize(rides) == count_rides(movement.quiet) + count_rides(movement.captures);
    notes.push_back(
        fmt::format("goes at most {} steps{}", shortest.range, is_alike ? "" : " in some of its moves"));
}

void add_way_notes(const Movement& movement, Sentences& notes) {
    const auto hops = [](Step step) { return step.way == Way::Hop; };
    if (movement.has([](Step step) { return step.way == Way::Lame; }))
        notes.emplace_back("a piece in the way blocks its leap");
    if (movement.has(hops)) {
        const bool only_to_take = std::ranges::none_of(movement.quiet, hops);
        notes.push_back(
            fmt::format("{} by hopping over exactly one piece", only_to_take ? "captures" : "rides"));
    }
    if (movement.has([](Step step) { return step.way == Way::Grasshop; }))
        notes.emplace_back("lands just behind the first piece in its line");
    if (movement.has([](Step step) { return step.is_bent(); }))
        notes.emplace_back("turns after its first step");
    if (movement.wraps()) notes.emplace_back("goes round the side edges");
}

void add_promotion_note(const Rules& rules, Color color, Sentences& notes) {
    std::map<std::string, PieceKeys> by_squares;
    Sentences limits;
    for (const PieceType type : rules.types_in(rules.promotion_choices[color])) {
        const PieceRule& choice = rules.piece(type);
        by_squares[squares_of(rules, rules.promotion_region_of(color, type))].insert(choice.key);
        if (rules.promotion_limits.contains(choice.key))
            limits.push_back(fmt::format("{} {}", choice.name, rules.promotion_limits.at(choice.key)));
    }
    Sentences choices;
    for (const auto& [squares, keys] : by_squares)
        choices.push_back(fmt::format("to {} on {}", names_of(rules, keys), squares));
    if (!choices.empty()) notes.push_back("promotes " + join(choices, ", or "));
    if (!limits.empty())
        notes.push_back(fmt::format("may not so make more than its side's limit ({})", join(limits, ", ")));
}

void add_castling_sentences(const Rules& rules, const Setup& start, Sentences& sentences) {
    ByColor<FileSet> files{};
    for (const Coord partner : start.castling_partners) {
        const Color color = color_of(start[partner].piece);
        const int king = castling_king(rules, start, color).value().file;
        files[color] |= rules.castling_landings(color, partner.file > king, king);
    }
    const bool is_alike = files[Color::White] == files[Color::Black];
    for (const Color color : kColors) {
        if (files[color] == 0 || (is_alike && color == Color::Black)) continue;
        sentences.push_back(fmt::format("{} king castles to file {}.",
                                        is_alike ? "The" : name_of(color) + std::string("'s"),
                                        wording::one_of(option_values::file_letters(files[color]))));
    }
}

void add_turn_sentences(const Rules& rules, Sentences& sentences) {
    const TurnRules& turns = rules.turns;
    if (!turns.are_series()) return;
    const auto moves_in = [&](std::size_t turn) { return count_text(turns.lengths[turn], "move"); };
    if (turns.progressive) {
        sentences.emplace_back(
            "The first turn has one move, and each further turn has one more than the last.");
    } else {
        const std::size_t cycle = turns.lengths.size() - 2;
        const std::string later =
            moves_in(cycle) == moves_in(cycle + 1)
                ? fmt::format("each turn has {}", moves_in(cycle))
                : fmt::format("the turns have {} and {} alternately", moves_in(cycle), moves_in(cycle + 1));
        Sentences first;
        for (std::size_t turn = 0; turn < cycle; ++turn) first.push_back(moves_in(turn));
        std::string sentence =
            cycle == 0 ? later
                       : fmt::format("the first {} {}; then {}", cycle == 1 ? "turn has" : "turns have",
                                     join(first, ", "), later);
        sentence[0] = to_upper(sentence[0]);
        sentences.push_back(sentence + '.');
    }
    if (rules.type_with_key("king") || rules.extinction.pseudo_royal)
        sentences.push_back(fmt::format("{}, and must be answered with the next move.",
                                        turns.checks_early
                                            ? "A check ends the turn"
                                            : "A check may be given only with a turn's last move"));
    sentences.emplace_back("A side that has no legal move in the middle of its turn is stalemated.");
    if (rules.double_step && std::ranges::any_of(rules.pieces, &PieceRule::has_first_moves))
        sentences.push_back(fmt::format(
            "A capture en passant must begin a turn{}. It may answer any double step of the last one.",
            turns.progressive ? "" : ", or follow another"));
}

void add_drop_sentences(const Rules& rules, Sentences& sentences) {
    const DropRules& drops = rules.drops;
    if (!drops.allowed) return;
    sentences.emplace_back(
        drops.free ? "A new piece may be dropped in place of a move, as the supply is endless."
        : drops.captures_to_hand
            ? "A captured piece goes to its captor's hand, to be dropped in place of a move."
            : "A piece in hand may be dropped in place of a move.");
    for (const Color color : kColors) {
        if (const std::string squares = squares_of(rules, drops.region[color]); squares != "any square")
            sentences.push_back(fmt::format("{} drops only on {}.", name_of(color), squares));
    }
    if (drops.keep_promotion) sentences.emplace_back("A captured piece keeps its promotion.");
    if (drops.either_face) sentences.emplace_back("A piece may be dropped with either face up.");
    if (!drops.may_check) sentences.emplace_back("A drop may not give check.");
    if (!rules.types_in(drops.limited_by_file).empty())
        sentences.push_back(fmt::format("A {} may not be dropped on a file where its side has {} already.",
                                        names_of(rules, drops.limited_by_file), drops.most_on_file));
    if (drops.pawn_mate_loses) sentences.emplace_back("Mate by a dropped pawn loses.");
}

void add_extinction_sentences(const Rules& rules, Sentences& sentences) {
    const ExtinctionRules& extinction = rules.extinction;
    const std::string names = names_of(rules, extinction.pieces);
    if (names.empty()) return;
    if (extinction.pseudo_royal) {
        sentences.push_back(
            fmt::format("A {} is guarded as a king is, while its side has at most {} of them.", names,
                        extinction.count + 1));
        if (extinction.duple_check) sentences.emplace_back("Nor may all of them be left attacked at once.");
    }
    if (extinction.fate && (!extinction.pseudo_royal || rules.captures.explodes)) {
        sentences.push_back(fmt::format(
            "A side with {} {} left {}{}.",
            extinction.count == 0 ? "no" : fmt::format("only {}", extinction.count), names,
            verb_of(*extinction.fate), extinction.claim ? ", unless it can draw level at once" : ""));
    }
}

void add_goal_sentences(const Rules& rules, const Setup& start, Sentences& sentences) {
    if (rules.type_with_key("king") || rules.extinction.pseudo_royal)
        sentences.push_back(fmt::format("A side that is mated {}.", verb_of(rules.checkmate)));
    sentences.push_back(
        fmt::format(fmt::runtime(rules.stalemate_by_count ? "At stalemate, the side with fewer pieces {}."
                                                          : "A side that is stalemated {}."),
                    verb_of(rules.stalemate)));
    add_extinction_sentences(rules, sentences);
    for (const Color color : kColors) {
        if (rules.check_counting)
            sentences.push_back(
                fmt::format("{} wins with check number {}.", name_of(color), start.checks_left[color]));
        if (rules.flag.region[color].none()) continue;
        sentences.push_back(fmt::format("{} wins with {} {} on {}{}{}.", name_of(color),
                                        rules.flag.count == 1 ? "a" : fmt::format("{} of", rules.flag.count),
                                        names_of(rules, rules.flag.pieces[color]),
                                        squares_of(rules, rules.flag.region[color]),
                                        rules.flag.must_be_safe ? ", if it is safe there" : "",
                                        rules.flag.allows_reply ? ", after one reply" : ""));
    }
    if (rules.repetition_limit > 0) {
        const std::string who = rules.repetition.fate == GameValue::Draw ? "the game"
                                : rules.repetition.fate_is_whites        ? "White"
                                                                         : "the side to move";
        sentences.push_back(fmt::format(
            "When a position has come {} times, {} {}{}.", rules.repetition_limit, who,
            rules.repetition.fate == GameValue::Draw ? "is drawn" : verb_of(rules.repetition.fate),
            rules.repetition.perpetual_check_loses ? "; but a side that checked throughout loses" : ""));
    }
    if (rules.move_limit > 0 && rules.turns.are_series())
        sentences.push_back(
            fmt::format("{} single moves, of either side, without progress draw.", 2 * rules.move_limit));
    else if (rules.move_limit > 0)
        sentences.push_back(fmt::format("{} moves without progress draw.", rules.move_limit));
}

}  // namespace

Sentences piece_notes(const Rules& rules, PieceType type) {
    Sentences notes;
    add_range_note(rules, rules.piece(type).movement, notes);
    const Movement& movement = rules.piece(type).movement;
    add_way_notes({movement.quiet, movement.captures, movement.initial}, notes);
    std::ranges::move(trajectory_clauses(rules, movement.trajectories), std::back_inserter(notes));
    std::ranges::move(role_notes(rules, type), std::back_inserter(notes));
    return notes;
}

Sentences role_notes(const Rules& rules, PieceType type) {
    const PieceRule& piece = rules.piece(type);
    Sentences notes;
    const Setup start = parse_fen(rules, rules.start_fen);
    const auto has_it = [&](Color side) { return start.count(make_piece(side, type)) > 0; };
    const Color color = has_it(Color::Black) && !has_it(Color::White) ? Color::Black : Color::White;
    if (color == Color::Black) notes.emplace_back("is Black's");
    if (rules.is_royal(type)) notes.emplace_back("is royal");
    if (piece.key == "janggiCannon") notes.emplace_back("may neither hop over nor take its own kind");
    if (rules.has_role(piece) && piece.key == "soldier" && rules.soldier_rank > 1)
        notes.push_back(fmt::format("steps sideways only from its rank {}", rules.soldier_rank));
    if (rules.double_step && piece.has_first_moves())
        notes.push_back(fmt::format("{} from {}",
                                    piece.is_chess_pawn() ? "may step twice" : "has its first moves",
                                    squares_of(rules, rules.first_move_region(color, type))));
    if (piece.is_chess_pawn() && rules.triple_step_region[color].any())
        notes.push_back("may step three times from " + squares_of(rules, rules.triple_step_region[color]));
    if (const Region region = rules.mobility_region(color, type); !region.all())
        notes.push_back("keeps to " + squares_of(rules, region));
    const std::string zone = squares_of(rules, rules.promotion_region[color]);
    if (rules.promotes_by_choice(color, type)) add_promotion_note(rules, color, notes);
    if (const auto form = rules.promoted_form(type))
        notes.push_back(fmt::format("{} {} {} {}", rules.demotion ? "turns to and from" : "promotes to",
                                    rules.piece(*form).name,
                                    rules.promotes_by_capture ? "by capturing on" : "on", zone));
    return notes;
}

Sentences rule_sentences(const Rules& rules) {
    const Setup start = parse_fen(rules, rules.start_fen);
    Sentences sentences;
    if (rules.cylindrical)
        sentences.emplace_back(
            "The side edges are joined, so a move may leave by one and come in by the other.");
    add_turn_sentences(rules, sentences);
    if (rules.captures.rifle) sentences.emplace_back("A piece that captures stays where it is.");
    add_castling_sentences(rules, start, sentences);
    if (rules.chess960) sentences.emplace_back("The first rank is shuffled, as in Chess960.");
    if (rules.must_capture) sentences.emplace_back("A side that can capture must.");
    if (!rules.checking) sentences.emplace_back("No move may give check.");
    if (rules.flying_general)
        sentences.emplace_back("The kings may not face each other along an open rank or file.");
    add_drop_sentences(rules, sentences);
    wording::add_special_moves(rules, sentences);
    add_goal_sentences(rules, start, sentences);
    wording::add_special_ends(rules, sentences);
    return sentences;
}

std::vector<std::string> position_notes(const Rules& rules, const Setup& setup) {
    std::vector<std::string> notes;
    for (const Color color : kColors) {
        if (rules.check_counting)
            notes.push_back(
                fmt::format("{} has checks to give: {}", name_of(color), setup.checks_left[color]));
    }
    if (rules.turns.are_series())
        notes.push_back(fmt::format("{} is to make move {} of {} in this turn", name_of(setup.side_to_move),
                                    setup.moves_made + 1, rules.turns.length(setup.turn)));
    if (rules.cylindrical) notes.emplace_back("The side edges are joined");
    if (setup.count_limit > 0)
        notes.push_back(fmt::format("The count stands at {} of {} moves", setup.counted_plies / 2,
                                    setup.count_limit / 2));
    return notes;
}

}  // namespace fairylab
