#include "engine/variant/peer_betza.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "engine/variant/betza_writer.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

/// Each kind of move is known by its list in a Movement, its way and its direction, and has a range.
using MoveKey = std::tuple<int, Way, int, int>;
using Ranges = std::map<MoveKey, int>;

constexpr std::array kMoveLists{&Movement::quiet, &Movement::captures, &Movement::initial};

bool is_one_of(char c, std::string_view letters) {
    return letters.find(c) != std::string_view::npos;
}

std::pair<int, int> leap_of(int files, int ranks) {
    return {std::max(std::abs(files), std::abs(ranks)), std::min(std::abs(files), std::abs(ranks))};
}

void add_range(Ranges& ranges, const MoveKey& key, int range, int reach) {
    ranges[key] = std::max(ranges[key], range >= std::max(reach, 2) ? Step::kUnlimited : range);
}

Ranges ranges_of(const Movement& movement, int reach) {
    Ranges ranges;
    for (int list = 0; list < std::ssize(kMoveLists); ++list) {
        for (const Step step : movement.*kMoveLists[list])
            add_range(ranges, {list, step.way, step.files, step.ranks}, step.range, reach);
    }
    return ranges;
}

/// What the peer makes of a piece's text.
class PeerReading {
public:
    explicit PeerReading(std::string_view text) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            const char c = text[i];
            const char next = i + 1 < text.size() ? text[i + 1] : ' ';
            if (is_one_of(c, "fbvhlrs")) {
                const bool pairs = next == c || (is_one_of(c, "fbvh") && is_one_of(next, "lrsh")) ||
                                   (is_one_of(c, "lrsh") && is_one_of(next, "fbvh"));
                directions_.push_back({c, pairs ? next : c});
                i += pairs;
            } else if (is_one_of(c, "WFDNAHLCJZGKRBQ")) {
                // Only one character after the atom counts, so R10 is R1.
                const bool has_range = is_digit(next) || next == c;
                add_term(c, has_range, is_digit(next) ? std::optional(next - '0') : std::nullopt);
                i += has_range;
            } else {
                letters_ += c;
            }
        }
    }

    [[nodiscard]] Ranges ranges(int reach) const {
        Ranges ranges;
        for (const auto& [key, limit] : limits_) {
            const auto [list, table, files, ranks] = key;
            const auto [longer, shorter] = leap_of(files, ranks);
            const bool is_knights = longer == 2 && shorter == 1;
            const int range = limit > 0 ? limit : Step::kUnlimited;
            // It has tables for only some riders, hoppers and lame leapers, and gives the others no move.
            if (table == Table::Leaps && limit == 0) {
                add_range(ranges, {list, Way::Free, files, ranks}, 1, reach);
            } else if (table == Table::Leaps && (longer == 2 || (longer == 3 && shorter == 2))) {
                add_range(ranges, {list, Way::Lame, files, ranks}, 1, reach);
            } else if (table == Table::Rides && (longer == 1 || is_knights)) {
                add_range(ranges, {list, Way::Free, files, ranks}, range, reach);
            } else if (table == Table::Hops && longer == 1) {
                add_range(ranges, {list, limit == 1 ? Way::Grasshop : Way::Hop, files, ranks},
                          limit == 1 ? Step::kUnlimited : range, reach);
            }
        }
        return ranges;
    }

private:
    enum class Table : std::uint8_t { Leaps, Rides, Hops };

    /// It picks the directions of any leap as it would a knight's.
    [[nodiscard]] std::vector<Step> knight_directions(bool is_straight) const {
        if (directions_.empty()) return parse_betza("N").quiet;
        std::vector<Step> picked;
        const auto pick = [&](const std::string& pair) {
            if (is_one_of(pair[0], "fblr") || pair == "vv" || pair == "ss" || pair == "hl" || pair == "hr")
                std::ranges::copy(parse_betza(pair + 'N').quiet, std::back_inserter(picked));
        };
        for (const std::string& pair : directions_) {
            if (!is_straight) pick(pair);
            for (const char letter : is_straight ? pair : "") pick({letter, letter});
        }
        return picked;
    }

    void add_term(char atom, bool has_range, std::optional<int> digit) {
        const auto has = [&](char letter) { return is_one_of(letter, letters_); };
        const bool rides = has_range || is_one_of(atom, "RBQ");
        const Table table = has('p') || has('g') ? Table::Hops : rides ? Table::Rides : Table::Leaps;
        const int limit = !rides && has('n') ? -1 : digit.value_or(has('g') ? 1 : 0);
        std::vector<int> lists;
        if (has('m') || !has('c')) lists.push_back(has('i') ? 2 : 0);
        if ((has('c') || !has('m')) && !has('i')) lists.push_back(1);
        for (const Step leap : parse_betza({&atom, 1}).quiet) {
            if (leap.ranks < 0 || leap.files < leap.ranks) continue;
            const auto scaled = [&](int part) {
                return (part < 0 ? -1 : 1) * (std::abs(part) == 2 ? leap.files : leap.ranks);
            };
            for (const Step jump : knight_directions(leap.ranks == 0 && !is_one_of(atom, "KQ"))) {
                for (const int list : lists)
                    limits_[{list, table, scaled(jump.files), scaled(jump.ranks)}] = limit;
            }
        }
        letters_.clear();
        directions_.clear();
    }

    std::string letters_;
    std::vector<std::string> directions_;
    std::map<std::tuple<int, Table, int, int>, int> limits_;  ///< a later term overwrites an earlier one
};

/// Along one kind of line, the peer lets each way of moving reach the squares of all the others.
bool has_mixed_lines(const Ranges& ranges) {
    std::map<std::pair<int, char>, std::map<Way, std::set<std::array<int, 3>>>> lines;
    for (const auto& [key, range] : ranges) {
        const auto [list, way, files, ranks] = key;
        const auto [longer, shorter] = leap_of(files, ranks);
        const char line = files == 0          ? '|'
                          : ranks == 0        ? '-'
                          : longer == shorter ? 'x'
                          : longer == 2       ? 'N'
                                              : 'Z';
        if (way != Way::Free || range > 1) lines[{list, line}][way].insert({files, ranks, range});
    }
    return std::ranges::any_of(lines, [](const auto& line) {
        auto ways = line.second;
        // A lame leap along a line goes just where a slide would.
        if (line.first.second != 'N' && !ways.contains(Way::Hop) && !ways.contains(Way::Grasshop))
            ways.erase(Way::Lame);
        return std::ranges::any_of(ways, [&](const auto& way) { return way.second != ways.begin()->second; });
    });
}

std::string plain_spelling(const Ranges& ranges) {
    Movement movement;
    for (const auto& [key, range] : ranges) {
        const auto [list, way, files, ranks] = key;
        (movement.*kMoveLists[list]).push_back({files, ranks, range, way});
    }
    return join(plain_terms(movement), "");
}

/// The peer has no castling by O, no trajectory, no wrap and no leap beyond three squares.
bool is_beyond_peer(std::string_view text, const Movement& movement) {
    return is_one_of('O', text) || !movement.trajectories.empty() ||
           movement.has([](Step step) { return step.wraps || step.length() > 3; });
}

}  // namespace

bool peer_reads_as(std::string_view text, const Movement& movement, int reach) {
    if (is_beyond_peer(text, movement)) return false;
    const Ranges ours = ranges_of(movement, reach);
    return PeerReading(text).ranges(reach) == ours && !has_mixed_lines(ours);
}

std::string spelling_for_peer(const std::string& betza, int reach) {
    const Movement movement = parse_betza(betza);
    if (is_beyond_peer(betza, movement) || peer_reads_as(betza, movement, reach)) return betza;
    const Ranges ranges = ranges_of(movement, reach);
    const std::string plain = (betza.find('e') != std::string::npos ? "e" : "") + plain_spelling(ranges);
    const bool serves = plain.size() <= kLongestBetza && peer_reads_as(plain, movement, reach) &&
                        ranges_of(parse_betza(plain), reach) == ranges;
    return serves ? plain : betza;
}

}  // namespace fairylab
