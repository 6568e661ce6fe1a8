#include "engine/variant/betza_writer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/variant/betza.hpp"
#include "engine/variant/betza_moves.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

using Directions = std::set<std::pair<int, int>>;

std::string atom_for(Step step) {
    const int longer = step.length();
    const int shorter = std::min(std::abs(step.files), std::abs(step.ranks));
    constexpr std::array<std::string_view, 3> kLeaps{"WF", "DNA", "HCZG"};
    std::string atom = longer > std::ssize(kLeaps) ? fmt::format("({},{})", longer, shorter)
                                                   : std::string{kLeaps[longer - 1][shorter]};
    if (!step.slides()) return atom;
    if (longer == 1) atom = shorter == 0 ? "R" : "B";
    return atom + (step.range < Step::kUnlimited ? std::to_string(step.range) : longer == 1 ? "" : atom);
}

const char* letter_for(Way way) {
    return way == Way::Lame ? "n" : way == Way::Hop ? "p" : way == Way::Grasshop ? "g" : "";
}

/// Covers the directions with as few of the usual prefixes as a greedy choice finds.
void add_terms(const std::string& modifiers, const std::string& atom, Directions directions,
               std::vector<std::string>& terms) {
    for (const std::string prefix :
         {"", "v", "s", "f", "b", "l", "r", "fs", "bs", "fr", "fl", "br", "bl", "rf", "lf", "rb", "lb"}) {
        const std::vector<Step> steps = parse_betza(prefix + atom).quiet;
        const auto is_wanted = [&](Step step) { return directions.contains({step.files, step.ranks}); };
        if (!std::ranges::all_of(steps, is_wanted)) continue;
        for (const Step step : steps) directions.erase({step.files, step.ranks});
        terms.emplace_back(prefix).append(modifiers).append(atom);
    }
}

/// Where two terms differ only in these atoms, and have no direction, one term with `both` takes their place.
void join_atoms(std::vector<std::string>& terms, char straight, char diagonal, char both) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const std::size_t at = terms[i].find_first_not_of("mcnpg");
        if (terms[i][at] != diagonal) continue;
        std::string twin = terms[i];
        twin[at] = straight;
        const auto other = std::ranges::find(terms, twin);
        if (other == terms.end()) continue;
        terms[i][at] = both;
        terms.erase(other);
    }
}

}  // namespace

std::vector<std::string> plain_terms(const Movement& movement) {
    std::map<std::pair<std::string, std::string>, Directions> kinds;
    const auto add = [&](const std::string& modality, Step step) {
        kinds[{modality + letter_for(step.way), atom_for(step)}].emplace(step.files, step.ranks);
    };
    for (const Step step : movement.quiet)
        add(std::ranges::count(movement.captures, step) > 0 ? "" : "m", step);
    for (const Step step : movement.captures)
        add(std::ranges::count(movement.quiet, step) > 0 ? "" : "c", step);
    for (const Step step : movement.initial) add("im", step);
    std::vector<std::string> terms;
    for (const auto& [kind, directions] : kinds) add_terms(kind.first, kind.second, directions, terms);
    return terms;
}

SortedBetza sort_out_betza(std::string_view text) {
    parse_betza(text);  // its refusal names the place in the whole text
    SortedBetza sorted;
    while (!text.empty()) {
        const std::string term = betza::take_move(text).text();
        const Movement movement = parse_betza(term);
        if (term.find_first_of("eioOU") == std::string_view::npos && movement.trajectories.empty() &&
            !movement.has([](Step step) { return step.is_bent(); })) {
            std::ranges::copy(movement.quiet, std::back_inserter(sorted.plain.quiet));
            std::ranges::copy(movement.captures, std::back_inserter(sorted.plain.captures));
        } else {
            sorted.others.push_back(term);
        }
    }
    sorted.plain.tidy();
    return sorted;
}

std::string betza_text(const SortedBetza& sorted) {
    std::vector<std::string> terms = plain_terms(sorted.plain);
    join_atoms(terms, 'R', 'B', 'Q');
    join_atoms(terms, 'W', 'F', 'K');
    // Inventors write slides first, and then leaps from the shortest.
    std::ranges::stable_sort(terms, {}, [](const std::string& term) {
        return std::string_view("QRBKWFDNAHCZG").find(*std::ranges::find_if_not(term, is_lower));
    });
    return join(terms, "") + join(sorted.others, "");
}

}  // namespace fairylab
