#include "engine/variant/betza.hpp"

#include <algorithm>
#include <cstdlib>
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

constexpr std::array<std::pair<char, std::string_view>, 6> kUnsupported{{{'n', "a blockable leap"},
                                                                         {'j', "a leap over a piece"},
                                                                         {'p', "a hop"},
                                                                         {'g', "a grasshopper's hop"},
                                                                         {'i', "an initial move"},
                                                                         {'e', "en passant"}}};

bool one_of(char c, std::string_view letters) {
    return letters.find(c) != std::string_view::npos;
}

/// One direction letter twice, or two that narrow each other, such as `fs`.
struct Direction {
    char first;
    char second;
};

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
    if (orthogonal || one_of(first, "vs")) return in_sector(first, step) || in_sector(second, step);
    return in_half(first, step) && in_sector(second, step);
}

void add_step(std::vector<Step>& steps, Step step) {
    const auto same = std::ranges::find_if(
        steps, [&](Step other) { return other.files == step.files && other.ranks == step.ranks; });
    if (same != steps.end()) {
        same->range = std::max(same->range, step.range);
    } else {
        steps.push_back(step);
        std::ranges::sort(steps, {}, [](Step s) { return std::tuple(s.ranks, s.files); });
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
        for (const auto& [modifier, meaning] : kUnsupported) {
            if (letter == modifier) refuse("'{}' ({}) is not supported", letter, meaning);
        }
        const auto* atom = std::ranges::find(kAtoms, letter, &Atom::letter);
        if (atom == kAtoms.end()) {
            refuse("{} is neither a move (W F D N A H C Z G K R B Q) nor a modifier (m c f b l r v s h)",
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
        if (range > 1 && atom.longer > 1)
            refuse("a rider that repeats the leap '{}' is not supported", atom.letter);
        return range;
    }

    void read_term(Movement& movement) {
        bool moves = false;
        bool captures = false;
        std::vector<Direction> directions;
        while (one_of(peek(), "mcfblrvsh")) {
            if (one_of(peek(), "mc")) {
                (take() == 'm' ? moves : captures) = true;
            } else {
                directions.push_back(read_direction());
            }
        }
        const Atom& atom = read_atom();
        for (const auto [first, second] : directions) {
            if (first == 'h' && !atom.oblique()) refuse("'h{}' has no meaning for '{}'", second, atom.letter);
            if (atom.with_diagonal && first != second) {
                refuse("'{}{}{}' is ambiguous; write the straight and the diagonal moves apart", first,
                       second, atom.letter);
            }
        }
        for (const Step step : images_of(atom, read_range(atom))) {
            const auto allowed = [&](Direction direction) { return allows(direction, step); };
            if (!directions.empty() && std::ranges::none_of(directions, allowed)) continue;
            if (moves || !captures) add_step(movement.quiet, step);
            if (captures || !moves) add_step(movement.captures, step);
        }
    }

    std::string_view rest_;
};

}  // namespace

Movement parse_betza(std::string_view text) {
    return at_place("Betza " + quote(text), [&] { return Parser(text).parse(); });
}

}  // namespace fairylab
