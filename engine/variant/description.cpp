#include "engine/variant/description.hpp"

#include <algorithm>

#include "engine/board/fen.hpp"
#include "engine/variant/wording.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

using wording::names_of;
using wording::Sentences;
using wording::squares_of;
using wording::verb_of;

/// The rides whose range ends before the board does.
std::vector<Step> short_rides(const Rules& rules, const Movement& movement) {
    std::vector<Step> rides;
    for (const auto* steps : {&movement.quiet, &movement.captures}) {
        std::ranges::copy_if(*steps, std::back_inserter(rides),
                             [&](Step step) { return step.slides() && step.range < rules.reach(); });
    }
    return rides;
}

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
    if (rules.move_limit > 0)
        sentences.push_back(fmt::format("{} moves without progress draw.", rules.move_limit));
}

}  // namespace

std::vector<std::vector<Access>> move_diagram(const Movement& movement, int radius) {
    Rules board;
    board.files = board.ranks = 2 * radius + 1;
    std::vector diagram(board.ranks, std::vector(board.files, Access::None));
    for (const auto& [steps, direct] : {std::pair(&movement.initial, Access::Initial),
                                        {&movement.quiet, Access::Move},
                                        {&movement.captures, Access::Capture}}) {
        for (const Step step : *steps) {
            const bool hops = step.way == Way::Hop || step.way == Way::Grasshop;
            const std::vector<Coord> path = board.path({radius, radius}, step, Color::White);
            // A hop skips the first square, as the piece hopped over needs one.
            for (std::size_t i = hops ? 1 : 0; i < path.size(); ++i) {
                Access& access = diagram[2 * radius - path[i].rank][path[i].file];
                const bool is_both = !hops && direct == Access::Capture && access == Access::Move;
                access = is_both ? Access::MoveOrCapture : std::max(access, hops ? Access::Hop : direct);
            }
        }
    }
    return diagram;
}

int diagram_radius(const Rules& rules) {
    const auto rides_a_leap = [](const PieceRule& piece) {
        return piece.movement.has([](Step step) { return step.slides() && !step.is_to_neighbour(); });
    };
    int radius = std::ranges::any_of(rules.pieces, rides_a_leap) ? 4 : 3;
    // A short ride must stop inside the diagram, or it would look like a long one.
    for (const PieceRule& piece : rules.pieces) {
        for (const Step step : short_rides(rules, piece.movement))
            radius = std::max(radius, step.is_to_neighbour() ? step.range + 1 : 0);
    }
    return radius;
}

Sentences piece_notes(const Rules& rules, PieceType type) {
    Sentences notes;
    add_range_note(rules, rules.piece(type).movement, notes);
    add_way_notes(rules.piece(type).movement, notes);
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
    if (rules.double_step && (piece.is_chess_pawn() || !piece.movement.initial.empty()))
        notes.push_back(fmt::format("{} from {}",
                                    piece.is_chess_pawn() ? "may step twice" : "has its first moves",
                                    squares_of(rules, rules.double_step_region[color])));
    if (const Region region = rules.mobility_region(color, type); !region.all())
        notes.push_back("keeps to " + squares_of(rules, region));
    const std::string zone = squares_of(rules, rules.promotion_region[color]);
    const std::string choices = names_of(rules, rules.promotion_choices[color]);
    if (rules.promotes_by_choice(color, type) && !choices.empty())
        notes.push_back(fmt::format("promotes to {} on {}", choices, zone));
    if (const auto form = rules.promoted_form(type))
        notes.push_back(fmt::format("{} {} {} {}", rules.demotion ? "turns to and from" : "promotes to",
                                    rules.piece(*form).name,
                                    rules.promotes_by_capture ? "by capturing on" : "on", zone));
    return notes;
}

Sentences rule_sentences(const Rules& rules) {
    const Setup start = parse_fen(rules, rules.start_fen);
    Sentences sentences;
    if (!start.castling_partners.empty())
        sentences.push_back(fmt::format("The king castles to file {} or {}.",
                                        Coord{rules.queenside_file, 0}.file_letter(),
                                        Coord{rules.kingside_file, 0}.file_letter()));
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

}  // namespace fairylab
