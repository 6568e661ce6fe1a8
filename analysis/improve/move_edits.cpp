#include "analysis/improve/move_edits.hpp"

#include "engine/variant/betza_directions.hpp"
#include "engine/variant/betza_moves.hpp"
#include "engine/variant/move_words.hpp"
#include "engine/variant/worth.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

constexpr std::string_view kMovesToAdd =
    "W F D A N fW bW sW vW fF bF fhN mW cW mF cF mD mA mN cN fR sR mB cB";

constexpr std::array<std::pair<std::string_view, std::string_view>, 20> kWellKnownPieces{
    {{"N", "a knight"},       {"B", "a bishop"},       {"R", "a rook"},        {"Q", "a queen"},
     {"F", "a ferz"},         {"W", "a wazir"},        {"K", "a commoner"},    {"FfW", "a silver"},
     {"WfF", "a gold"},       {"FA", "an elephant"},   {"WA", "a phoenix"},    {"FD", "a kirin"},
     {"WAD", "a champion"},   {"mRcpR", "a cannon"},   {"KN", "a centaur"},    {"BW", "a dragon horse"},
     {"RF", "a dragon king"}, {"BN", "an archbishop"}, {"RN", "a chancellor"}, {"QN", "an amazon"}}};

/// The text must be valid. With `parts_compounds`, a king's or a queen's move counts as two.
std::vector<betza::MoveText> terms_of(std::string_view betza, bool parts_compounds) {
    std::vector<betza::MoveText> terms;
    while (!betza.empty()) {
        betza::MoveText term = betza::take_move(betza);
        if (parts_compounds && term.is_one_of("KQ") && !term.has_any("fblrvshazq") &&
            term.range != term.atom) {
            terms.push_back({term.modifiers, term.atom == "K" ? "W" : "R", term.range});
            term.atom = term.atom == "K" ? "F" : "B";
        }
        terms.push_back(std::move(term));
    }
    return terms;
}

/// What could stand in a term's place. Some of it may be no Betza.
std::vector<std::string> replacements_of(const betza::MoveText& term) {
    std::vector<std::string> texts{""};
    if (term.is_one_of("RBQ") || !term.range.empty()) {
        for (const char* range : {"2", "3", "4", "5"}) texts.push_back(term.modifiers + term.atom + range);
    }
    if (term.is_one_of("WFRBQ")) {
        const char* slide = term.is_one_of("WR") ? "R" : term.is_one_of("FB") ? "B" : "Q";
        for (const char* range : {"", "2"}) texts.push_back(term.modifiers + slide + range);
    }
    if (const auto mode = term.modifiers.find_first_of("mc"); mode != std::string::npos) {
        texts.push_back(term.text().erase(mode, 1));
    } else {
        texts.insert(texts.end(), {'m' + term.text(), 'c' + term.text()});
    }
    if (!term.has_any(betza::kDirectionLetters)) {
        const char* not_backwards = term.is_one_of("WDHR") ? "fs" : term.is_one_of("FAGB") ? "f" : "fh";
        texts.push_back(term.modifiers + not_backwards + term.atom + term.range);
    }
    return texts;
}

Movement steps_not_in(Movement movement, const Movement& other) {
    for (const auto list : {&Movement::quiet, &Movement::captures, &Movement::initial})
        std::erase_if(movement.*list, [&](Step step) { return std::ranges::count(other.*list, step) > 0; });
    std::erase_if(movement.trajectories,
                  [&](const Trajectory& one) { return std::ranges::count(other.trajectories, one) > 0; });
    return movement;
}

std::string change_clause(const Rules& rules, const Movement& before, const Movement& after) {
    const Movement gained = steps_not_in(after, before);
    if (gained == Movement{}) {
        std::string lost = move_words(rules, steps_not_in(before, after));
        lost.insert(std::min({lost.find("moves"), lost.find("leaps"), lost.find("may pass")}), "no longer ");
        return fmt::format("loses a move ({})", lost);
    }
    const char* change = steps_not_in(before, after) == Movement{}              ? "gains a move"
                         : mean_reach(rules, after) < mean_reach(rules, before) ? "has a move shortened"
                                                                                : "has a move lengthened";
    return fmt::format("{} ({})", change, move_words(rules, gained));
}

}  // namespace

std::vector<MoveEdit> move_edits_of(const Rules& rules, const PieceRule& piece) {
    std::vector<MoveEdit> edits;
    std::vector seen{piece.movement, Movement{}};
    const auto offer = [&](const std::string& betza, std::string_view known_as = {}) {
        Movement movement;
        try {
            movement = parse_betza(betza);
        } catch (const InputError&) {
            return;  // such as a range on a lame leap
        }
        // A range that is as long as the board changes the rules' text, but no move.
        const bool is_alike = move_words(rules, movement) == move_words(rules, piece.movement);
        if (is_alike || std::ranges::count(seen, movement) > 0) return;
        seen.push_back(movement);
        edits.push_back({betza, known_as.empty()
                                    ? change_clause(rules, piece.movement, movement)
                                    : fmt::format("becomes {} ({})", known_as, move_words(rules, movement))});
    };
    for (const auto& [betza, name] : kWellKnownPieces) offer(std::string(betza), name);
    for (const bool parts_compounds : {false, true}) {
        const std::vector<betza::MoveText> terms = terms_of(piece.betza, parts_compounds);
        std::vector<std::string> texts(terms.size());
        std::ranges::transform(terms, texts.begin(), &betza::MoveText::text);
        for (std::size_t i = 0; i < terms.size(); ++i) {
            std::vector<std::string> changed = texts;
            for (const std::string& replacement : replacements_of(terms[i])) {
                changed[i] = replacement;
                offer(join(changed, ""));
            }
        }
    }
    for (const std::string_view move : split_words(kMovesToAdd)) {
        // The same letter twice would make a rider.
        if (!piece.betza.ends_with(move.front())) offer(piece.betza + std::string(move));
    }
    return edits;
}

}  // namespace fairylab
