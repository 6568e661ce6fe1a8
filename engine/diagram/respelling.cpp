#include "engine/diagram/respelling.hpp"

#include <algorithm>
#include <set>

#include "engine/variant/betza_directions.hpp"
#include "engine/variant/betza_moves.hpp"
#include "engine/variant/betza_terms.hpp"
#include "support/text.hpp"

namespace fairylab::idiagram {
namespace {

using betza::is_one_of;
using betza::MoveText;

[[noreturn]] void refuse_move(const MoveText& move, std::string_view letters, std::string_view cause) {
    const std::string text = move.text();
    refuse("Betza {}: letter {}: '{}' {}", quote(text), text.find(letters) + 1, letters, cause);
}

/// A group in round brackets may be left out, or made up to as many times as the number after it says.
void add_without_groups(const MoveText& move, int most, std::vector<MoveText>& moves) {
    const std::string& letters = move.modifiers;
    const std::size_t open = letters.find('(');
    if (open == std::string::npos) return moves.push_back(move);
    const std::size_t close = letters.find(')', open);
    if (close == std::string::npos || letters.find('(', open + 1) < close)
        refuse_move(move, "(", "begins a group that must end before its move or another group does");
    const std::size_t rest = std::min(letters.find_first_not_of("0123456789", close + 1), letters.size());
    const int number = to_number<int>(letters.substr(close + 1, rest - close - 1)).value_or(0);
    std::string repeated = letters.substr(0, open);
    for (int times = 0; times <= (number == 0 ? most : number); ++times) {
        if (repeated.size() > kLongestBetza || moves.size() > kLongestBetza)
            refuse_move(move, "(",
                        "begins a group that is too long to spell out; put a small number after it");
        add_without_groups({repeated + letters.substr(rest), move.atom, move.range}, most, moves);
        repeated += letters.substr(open + 1, close - open - 1);
    }
}

/// XBetza counts a king's directions as eight, as we do only where there are several legs.
std::vector<MoveText> with_plain_directions(const MoveText& move) {
    if ((move.atom != "K" && move.atom != "Q") || !move.has_one_leg() ||
        !move.has_any(betza::kDirectionLetters))
        return {move};
    if (move.has_any("zq")) refuse_move(move, move.atom, "cannot both curve and have a direction");
    const std::vector<Step> steps = at_place("Betza " + quote(move.text()), [&] {
        return betza::first_steps({move.modifiers}, {'K', 1, 0}, true);
    });
    std::string modes = move.modifiers;
    std::erase_if(modes, [](char letter) { return is_one_of(letter, betza::kDirectionLetters); });
    const bool is_doubled = move.range.starts_with(move.atom);
    const std::string_view atoms = move.atom == "Q" || is_doubled ? "RB" : "WF";
    std::vector<MoveText> moves;
    for (const Step step : steps) {
        std::string direction = step.ranks > 0 ? "f" : step.ranks < 0 ? "b" : "";
        const bool is_diagonal = step.files != 0 && step.ranks != 0;
        const bool has_twin = step.files != 0 && std::ranges::count(steps, step.mirrored()) > 0;
        if (has_twin && step.files < 0) continue;
        if (has_twin && !is_diagonal) direction = "s";
        if (!has_twin && step.files != 0) direction += step.files < 0 ? 'l' : 'r';
        moves.push_back({direction + modes, {atoms[is_diagonal]}, move.range.substr(is_doubled)});
    }
    return moves;
}

MoveText in_our_words(MoveText move) {
    std::string& letters = move.modifiers;
    // With `y` first, it is not the word before which `m` and `c` speak of the last leg.
    if (const auto at = letters.find_first_not_of("mci");
        at != std::string::npos && letters.substr(at) == "yafs") {
        std::erase(letters, 'm');
        if (move.has('c')) letters = (move.has('i') ? "iyc" : "yc") + std::string("afs");
    }
    // These are the horse and the elephant, which have faster tables as leaps.
    if (move.text() == "mafsW" || move.text() == "afsW") return {"n", "N", ""};
    if (move.text() == "mafF" || move.text() == "afF") return {"n", "A", ""};
    return move;
}

/// Whether the Diagram lets the piece be taken en passant after this move.
bool grants_en_passant(const MoveText& move, const Movement& movement) {
    const std::size_t lame = move.modifiers.rfind('n');
    const auto passes_squares = [](Step step) { return step.slides() || !step.is_to_neighbour(); };
    const auto is_slide = [](Step step) { return step.is_to_neighbour(); };
    return lame != std::string::npos && move.has_one_leg() && movement.has(passes_squares) &&
           (move.modifiers.find_first_of("in") < lame || movement.has(is_slide));
}

class Respeller {
public:
    explicit Respeller(Distances distances) : distances_(distances) {}

    Respelling respell(std::string_view text) && {
        if (text.size() > kLongestBetza)
            refuse("Betza {}: longer than the limit of {} letters", quote(text), kLongestBetza);
        std::vector<MoveText> moves;
        while (!text.empty()) add_without_groups(betza::take_move(text), distances_.across - 1, moves);
        for (const MoveText& move : moves) {
            const bool is_first = move.modifiers.find('i') < move.modifiers.find('a');
            if (is_first && move.atom != "O") made_.first_moves = FirstMoves::Unmoved;
        }
        for (const MoveText& move : moves) add(move);
        made_.movement = parse_betza(made_.betza);
        compare_en_passant();
        made_.differences.assign(differences_.begin(), differences_.end());
        return std::move(made_);
    }

private:
    void add(const MoveText& move) {
        // Our reader would accept it, but as another move.
        if (!move.has_one_leg() && is_one_of('e', move.text()))
            refuse_move(move, "e", "is supported only in a move of one leg");
        if (move.range.ends_with('*')) return add_range_to_middle(move);
        if (move.atom == "O") return add_castling(move);
        for (const MoveText& part : with_plain_directions(move)) {
            const Movement movement = parse_betza(part.text());
            doubt_reading(part, movement);
            add_with_en_passant(part, movement);
        }
    }

    void add_castling(const MoveText& move) {
        const std::vector<Castling> ways = parse_castlings(move.text());
        if (to_number<int>(move.range).value_or(0) == 0) {
            differences_.emplace("has an 'O' with no distance, which is taken for no move");
            return;
        }
        if (!move.has('i'))
            differences_.emplace("castles only before it has moved, though its 'O' has no 'i'");
        made_.castlings.insert(made_.castlings.end(), ways.begin(), ways.end());
    }

    void add_range_to_middle(const MoveText& move) {
        std::string letters = move.modifiers;
        std::erase_if(letters, [](char letter) { return is_one_of(letter, "in"); });
        if ((letters != "fm" && letters != "mf") || (move.atom != "W" && move.atom != "R"))
            refuse_move(move, "*",
                        "(a range that ends at the middle of the board) is supported only in fmW*");
        if (!move.has('i')) {
            if (made_.first_moves != FirstMoves::None)
                refuse_move(move, "*", "cannot go with first moves, as a piece has one region for both");
            made_.first_moves = FirstMoves::ToMiddle;
            write({"fm", "W", ""});
        }
        made_.has_range_to_middle = true;
        if (move.has('i') || distances_.to_middle > 1)
            write({"ifm", "W", std::to_string(distances_.to_middle)});
    }

    /// Programs that read XBetza disagree on these.
    void doubt_reading(const MoveText& move, const Movement& movement) {
        if (move.has('n') && move.has_one_leg() && movement.has([](Step step) { return step.is_oblique(); }))
            differences_.insert(fmt::format(
                "has {} blocked as the xiangqi horse is, though the Diagram may test other squares",
                quote(move.text())));
        if (!move.has('a') || !is_one_of(move.atom[0], "WFDAHGRB")) return;
        const auto legs = split(move.modifiers, 'a');
        const auto is_free = [](std::string_view leg) {
            return leg.find_first_of("fblrvsqz") == std::string::npos;
        };
        if (std::any_of(legs.begin() + 1, legs.end(), is_free))
            differences_.insert(fmt::format(
                "goes on in {} only straight or at a right angle, though the Diagram may allow other turns",
                quote(move.text())));
    }

    void add_with_en_passant(MoveText move, const Movement& movement) {
        if (grants_en_passant(move, movement)) {
            if (!move.has('i')) mark_as_first_move(move);
        } else if (movement.has_first_moves() && (!move.has('c') || move.has('m'))) {
            made_.gives_more_en_passant |= !move.has_one_leg() || movement.has([](Step step) {
                return !step.is_oblique() && (step.slides() || !step.is_to_neighbour());
            });
        }
        if (move.has('e')) {
            MoveText capture = move;
            std::ranges::replace(capture.modifiers, 'e', 'c');
            en_passant_moves_.emplace_back(move, parse_betza(capture.text()));
            if (!move.has_any("mc")) return;
            std::erase(move.modifiers, 'e');
        }
        write(in_our_words(move));
    }

    /// Only a first move can be taken en passant here, but a piece may have those on every square.
    void mark_as_first_move(MoveText& move) {
        if (!move.has('m') || move.has('c') ||
            (made_.first_moves != FirstMoves::None && made_.first_moves != FirstMoves::Anywhere)) {
            made_.gives_less_en_passant = true;
            return;
        }
        made_.first_moves = FirstMoves::Anywhere;
        if (const auto twice = move.modifiers.find("nn"); twice != std::string::npos)
            move.modifiers.erase(twice, 1);
        move.modifiers.insert(0, "i");
    }

    /// Here a piece takes en passant with all of its captures, except where it could also just move.
    void compare_en_passant() {
        const Movement& all = made_.movement;
        std::set<Step> marked;
        for (const auto& [move, movement] : en_passant_moves_) {
            if (!movement.trajectories.empty() || !std::ranges::includes(all.captures, movement.captures))
                refuse_move(move, "e", "is supported only on a plain move that the piece also captures with");
            marked.insert(movement.captures.begin(), movement.captures.end());
        }
        made_.takes_en_passant = !marked.empty();
        if (made_.takes_en_passant && marked.size() != all.captures.size())
            differences_.emplace("takes en passant with all of its captures, and not only those marked 'e'");
        if (std::ranges::any_of(all.quiet, [&](Step step) { return marked.contains(step); }))
            differences_.emplace("does not take en passant on a square to which it can also move");
    }

    void write(const MoveText& move) {
        // Two like capitals that have come together would read as one rider.
        if (move.modifiers.empty() && made_.betza.ends_with(move.atom)) made_.betza += "mc";
        made_.betza += move.text();
    }

    Distances distances_;
    Respelling made_;
    std::set<std::string> differences_;
    std::vector<std::pair<MoveText, Movement>> en_passant_moves_;
};

}  // namespace

Respelling respell(std::string_view xbetza, Distances distances) {
    return Respeller(distances).respell(xbetza);
}

}  // namespace fairylab::idiagram
