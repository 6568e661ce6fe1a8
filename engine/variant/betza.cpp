#include "engine/variant/betza.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tuple>

#include "support/text.hpp"

namespace fairylab {
namespace {

struct Atom {
    char letter;
    int longer;
    int shorter;
    bool with_diagonal = false;  // K and Q join an orthogonal and a diagonal atom
    bool slides = false;

    [[nodiscard]] bool oblique() const { return shorter != 0 && shorter != longer; }
};

constexpr std::array<Atom, 15> kAtoms{{{'W', 1, 0},
                                       {'F', 1, 1},
                                       {'D', 2, 0},
                                       {'N', 2, 1},
                                       {'A', 2, 2},
                                       {'H', 3, 0},
                                       {'C', 3, 1},
                                       {'L', 3, 1},
                                       {'Z', 3, 2},
                                       {'J', 3, 2},
                                       {'G', 3, 3},
                                       {'K', 1, 0, true},
                                       {'R', 1, 0, false, true},
                                       {'B', 1, 1, false, true},
                                       {'Q', 1, 0, true, true}}};

/// A bent rider is a word of its own: Betza's, which may stop after the first step, or XBoard's.
struct BentWord {
    std::string_view text;
    char first_step;
    bool stops_at_bend;
};

constexpr std::array<BentWord, 4> kBentWords{
    {{"t[FR]", 'F', true}, {"t[WB]", 'W', true}, {"yafsF", 'F', false}, {"yafsW", 'W', false}}};

bool one_of(char c, std::string_view letters) {
    return letters.find(c) != std::string_view::npos;
}

/// One direction letter twice, or two that narrow each other, such as `fs`.
struct Direction {
    char first;
    char second;
};

/// As a direction's second letter, this leaves only the orthogonal move. No text has it.
constexpr char kStraight = '+';

bool in_half(char letter, Step step) {
    switch (letter) {
        case 'f': return step.ranks > 0;
        case 'b': return step.ranks < 0;
        case 'l': return step.files < 0;
        case 'r': return step.files > 0;
        default: return true;
    }
}

bool in_sector(char letter, Step step) {
    const int steepness = std::abs(step.ranks) - std::abs(step.files);
    if (letter == 'h') return true;
    return in_half(letter, step) && (one_of(letter, "fbv") ? steepness >= 0 : steepness <= 0);
}

bool allows(Direction direction, Step step) {
    const auto [first, second] = direction;
    if (first == 'h') {
        const bool turns_right =
            (std::abs(step.ranks) > std::abs(step.files)) == (step.files * step.ranks > 0);
        return turns_right == (second == 'r');
    }
    if (second == 'h') return in_half(first, step);
    const bool orthogonal = step.files == 0 || step.ranks == 0;
    if (second == kStraight) return orthogonal && in_half(first, step);
    if (orthogonal || one_of(first, "vs")) return in_sector(first, step) || in_sector(second, step);
    return in_half(first, step) && in_sector(second, step);
}

void add_step(std::vector<Step>& steps, Step step) {
    const auto same = std::ranges::find_if(steps, [&](Step other) {
        return other.files == step.files && other.ranks == step.ranks && other.way == step.way;
    });
    if (same != steps.end()) {
        same->range = std::max(same->range, step.range);
    } else {
        steps.push_back(step);
        std::ranges::sort(steps, {}, [](Step s) { return std::tuple(s.ranks, s.files, s.way); });
    }
}

std::vector<Step> images_of(const Atom& atom, int range) {
    std::vector<Step> images;
    for (const int a : {-1, 1}) {
        for (const int b : {-1, 1}) {
            add_step(images, {a * atom.longer, b * atom.shorter, range});
            add_step(images, {a * atom.shorter, b * atom.longer, range});
            if (atom.with_diagonal) add_step(images, {a, b, range});
        }
    }
    return images;
}

struct Modifiers {
    std::string letters;  ///< every modifier but the directions
    std::vector<Direction> directions;

    [[nodiscard]] bool has(char letter) const { return one_of(letter, letters); }

    /// Betza's own way to halve a king or queen: `bhK` or `rlbK` goes sideways, and back in all three ways.
    [[nodiscard]] std::optional<char> half_of_compound() const {
        std::string named;
        for (const auto [first, second] : directions) named += {first, second};
        const auto names = [&](char letter) { return one_of(letter, named); };
        const bool is_paired =
            std::ranges::any_of(directions, [](Direction one) { return one.first != one.second; });
        if (!is_paired) return std::nullopt;
        if (directions.size() == 1 && named[1] == 'h') return named[0];
        if ((names('s') || (names('l') && names('r'))) && names('f') != names('b') && !names('v') &&
            !names('h'))
            return names('f') ? 'f' : 'b';
        return std::nullopt;
    }

    [[nodiscard]] Way way_of(Step step) const {
        if (has('n') + has('p') + has('g') > 1) refuse("'n', 'p' and 'g' exclude each other");
        if (has('p') || has('g')) {
            if (!step.slides()) refuse("a hop needs a ride to hop along, as in pR or gQ");
            return has('p') ? Way::Hop : Way::Grasshop;
        }
        if (!has('n') || step.is_to_neighbour()) return Way::Free;
        if (step.slides()) refuse("a rider of blockable leaps is not supported");
        return Way::Lame;
    }

    void add(Step step, Movement& movement) const {
        const auto allowed = [&](Direction direction) { return allows(direction, step); };
        if (!directions.empty() && std::ranges::none_of(directions, allowed)) return;
        const bool captures = has('c') || !has('m');
        if (has('i') && captures) refuse("an initial move that captures is not supported; write 'im'");
        if (has('m') || !has('c')) add_step(has('i') ? movement.initial : movement.quiet, step);
        if (captures) add_step(movement.captures, step);
    }
};

/// Reads one term at a time: modifiers, an atom, a range.
class Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) {}

    Movement parse() {
        Movement movement;
        while (!rest_.empty()) read_term(movement);
        return movement;
    }

private:
    [[nodiscard]] char peek() const { return rest_.empty() ? '\0' : rest_.front(); }

    char take() {
        const char c = rest_.front();
        rest_.remove_prefix(1);
        return c;
    }

    Direction read_direction() {
        const char first = take();
        const bool joins = peek() == first || (one_of(first, "fbvh") && one_of(peek(), "lrsh")) ||
                           (one_of(first, "lrsh") && one_of(peek(), "fbvh"));
        const char second = joins ? take() : first;
        const bool chiral = first == 'h' && one_of(second, "lr");
        if (!chiral && (one_of(first, "vsh") || one_of(second, "vsh")) && one_of(second, "fblr")) {
            return {second, first};  // `sf` means `fs`, and `hf` means `fh`
        }
        if ((first == 'h' || second == 'h') && !chiral && !one_of(first, "fblr")) {
            refuse("'h' needs one of f, b, l and r beside it");
        }
        return {first, second};
    }

    const Atom& read_atom() {
        if (rest_.empty()) refuse("it ends in a modifier with no move after it");
        const std::string_view here = rest_.substr(0, 1);
        const char letter = take();
        if (letter == 'j') refuse("'j' (a leap that must pass over a piece) is not supported");
        if (one_of(letter, "aty"))
            refuse(
                "of moves in several legs, only the bent riders t[FR], t[WB], yafsF and yafsW are supported");
        const auto* atom = std::ranges::find(kAtoms, letter, &Atom::letter);
        if (atom == kAtoms.end()) {
            refuse(
                "{} is neither a move (W F D N A H C Z G K R B Q) nor a modifier (m c n p g i e f b l r v s "
                "h)",
                quote(here));
        }
        return *atom;
    }

    int read_range(const Atom& atom) {
        int range = atom.slides ? Step::kUnlimited : 1;
        if (peek() == atom.letter) {
            take();
            range = Step::kUnlimited;
        }
        if (is_digit(peek())) {
            range = 0;
            while (is_digit(peek())) range = std::min(10 * range + (take() - '0'), Step::kUnlimited);
            if (range == 0) range = Step::kUnlimited;
        }

        return range;
    }

    bool read_bent_rider(const Modifiers& modifiers, Movement& movement) {
        const auto* word = std::ranges::find_if(
            kBentWords, [&](const BentWord& known) { return rest_.starts_with(known.text); });
        if (word == kBentWords.end()) return false;
        rest_.remove_prefix(word->text.size());
        if (modifiers.letters.find_first_of("npg") != std::string::npos)
            refuse("'n', 'p' and 'g' are not supported before a bent rider");
        if (!modifiers.directions.empty()) refuse("a direction is not supported before a bent rider");
        for (const Step step : images_of(*std::ranges::find(kAtoms, word->first_step, &Atom::letter), 1)) {
            if (word->stops_at_bend) modifiers.add(step, movement);
            for (const Way way : {Way::BentLeft, Way::BentRight})
                modifiers.add({step.files, step.ranks, Step::kUnlimited, way}, movement);
        }
        return true;
    }

    void read_term(Movement& movement) {
        Modifiers modifiers;
        while (one_of(peek(), "mcnpgiefblrvsh")) {
            if (one_of(peek(), "mcnpgie")) {
                modifiers.letters += take();
            } else {
                modifiers.directions.push_back(read_direction());
            }
        }
        if (read_bent_rider(modifiers, movement)) return;
        const Atom& atom = read_atom();
        if (const auto half = atom.with_diagonal ? modifiers.half_of_compound() : std::nullopt) {
            const std::string_view across = one_of(*half, "fb") ? "lr" : "fb";
            modifiers.directions = {{*half, 'h'}, {across[0], kStraight}, {across[1], kStraight}};
        } else {
            check_directions(modifiers, atom);
        }
        for (Step step : images_of(atom, read_range(atom))) {
            step.way = modifiers.way_of(step);
            modifiers.add(step, movement);
        }
    }

    static void check_directions(const Modifiers& modifiers, const Atom& atom) {
        for (const auto [first, second] : modifiers.directions) {
            if (first == 'h' && !atom.oblique()) refuse("'h{}' has no meaning for '{}'", second, atom.letter);
            if (atom.with_diagonal && first != second) {
                refuse("'{}{}{}' is ambiguous; write the straight and the diagonal moves apart", first,
                       second, atom.letter);
            }
        }
    }

    std::string_view rest_;
};

}  // namespace

Step Step::mirrored() const {
    const Way turned = way == Way::BentLeft ? Way::BentRight : Way::BentLeft;
    return {-files, ranks, range, is_bent() ? turned : way};
}

Step Step::after_bend() const {
    const int left = way == Way::BentLeft ? 1 : -1;
    return {std::clamp(files - left * ranks, -1, 1), std::clamp(ranks + left * files, -1, 1), range};
}

bool Movement::has(bool (*test)(Step)) const {
    return std::ranges::any_of(quiet, test) || std::ranges::any_of(captures, test) ||
           std::ranges::any_of(initial, test);
}

Movement parse_betza(std::string_view text) {
    if (text.size() > kLongestBetza)
        refuse("Betza {}: longer than the limit of {} letters", quote(text), kLongestBetza);
    return at_place("Betza " + quote(text), [&] { return Parser(text).parse(); });
}

}  // namespace fairylab
