#include "selfplay/openings/imbalance.hpp"

#include <algorithm>

#include "engine/variant/worth.hpp"
#include "support/json.hpp"
#include "support/random.hpp"

namespace fairylab {

Surplus surplus_in(const Rules& rules, const Setup& setup) {
    Surplus surplus(rules.pieces.size());
    for (const PieceType type : rules.types()) {
        const auto count = [&](Piece piece) { return setup.count(piece) + setup.hands[piece]; };
        surplus[index(type)] = count(make_piece(Color::White, type)) - count(make_piece(Color::Black, type));
    }
    return surplus;
}

Surplus reversed(Surplus surplus) {
    for (int& count : surplus) count = -count;
    return surplus;
}

std::vector<PieceType> valued_types(const Rules& rules) {
    std::vector<PieceType> types = rules.types();
    std::erase_if(types, [&](PieceType type) { return rules.is_royal(type); });
    ByType<int> worths{};
    for (const PieceType type : types) worths[type] = rough_worth(rules, rules.piece(type).movement);
    std::ranges::stable_sort(types, std::greater(), [&](PieceType type) { return worths[type]; });
    return types;
}

int count_in_array(const Rules& rules, PieceType type) {
    const Setup start = parse_fen(rules, rules.start_fen);
    int total = 0;
    for (const Color color : kColors) {
        const Piece piece = make_piece(color, type);
        total += start.hands[piece] + start.count(piece);
    }
    return total;
}

std::optional<PieceType> infantry_of(const Rules& rules) {
    if (const auto pawn = rules.pawn_like_type()) return pawn;
    const std::vector<PieceType> types = valued_types(rules);
    const auto count_of = [&](PieceType type) { return count_in_array(rules, type); };
    const auto most = std::ranges::max_element(types, {}, count_of);
    return most != types.end() && count_of(*most) >= rules.files ? std::optional(*most) : std::nullopt;
}

PieceType parse_piece(const Rules& rules, std::string_view text) {
    for (const PieceType type : rules.types()) {
        const PieceRule& piece = rules.piece(type);
        if (!same_ignoring_case(text, {&piece.letter, 1}) && !same_ignoring_case(text, piece.name)) continue;
        if (rules.is_royal(type)) refuse("the {} cannot be traded, so it has no value", piece.name);
        return type;
    }
    std::vector<std::string> known;
    for (const PieceType type : valued_types(rules))
        known.push_back(fmt::format("{} ({})", to_upper(rules.piece(type).letter), rules.piece(type).name));
    refuse("{} is not a piece of {}, which has {}", quote(text), rules.name, join(known, ", "));
}

Surplus parse_trade(const Rules& rules, std::string_view text) {
    const auto sides = split(text, ':');
    const auto is_piece_list = [](std::string_view side) {
        return trim(side) == "-" || std::ranges::all_of(trim(side), is_letter);
    };
    if (sides.size() != 2 || !std::ranges::all_of(sides, is_piece_list))
        refuse("expected each side's letters with a colon between them, as in Q:RN or P:-, not {}",
               quote(text));
    Surplus surplus(rules.pieces.size());
    for (const Color side : kColors) {
        for (const char& letter : trim(sides[index(side)])) {
            if (letter == '-') continue;
            const PieceType type = parse_piece(rules, {&letter, 1});
            if (surplus[index(type)] * sign(side) < 0)
                refuse("both sides have the {}; name only the pieces in which they differ",
                       rules.piece(type).name);
            surplus[index(type)] += sign(side);
        }
    }
    if (surplus == reversed(surplus)) refuse("{} names no piece", quote(text));
    return surplus;
}

std::string trade_text(const Rules& rules, const Surplus& surplus) {
    ByColor<std::string> sides;
    for (const PieceType type : valued_types(rules)) {
        const int count = surplus[index(type)];
        sides[count > 0 ? Color::White : Color::Black].append(std::abs(count),
                                                              to_upper(rules.piece(type).letter));
    }
    std::ranges::replace(sides, "", "-");
    return join(sides, ":");
}

std::size_t trial_of_pair(std::span<const Trial> trials, std::uint64_t pair) {
    std::uint64_t total = 0;
    for (const Trial& trial : trials) total += trial.share;
    // Multiples of the golden ratio fall more evenly than random numbers.
    auto place = static_cast<std::int64_t>((((pair + 1) * kGoldenRatio) >> 32) * total >> 32);
    std::size_t chosen = 0;
    while ((place -= trials[chosen].share) >= 0) ++chosen;
    return chosen;
}

Json to_json(std::span<const Trial> trials) {
    Json list = Json::array();
    for (const Trial& trial : trials)
        list.push_back({{"trade", trial.trade}, {"phase", name_of(trial.stage)}, {"share", trial.share}});
    return list;
}

std::vector<Trial> trials_from_json(const Rules& rules, const Json& list) {
    constexpr int kLargestShare = 1'000'000;
    constexpr std::size_t kMostTrials = 4000;
    if (list.empty() || list.size() > kMostTrials) refuse("expected from 1 to {} trials", kMostTrials);
    std::vector<Trial> trials;
    for (const Json& trial : list) {
        at_place(fmt::format("trial {}", trials.size() + 1), [&] {
            parse_trade(rules, text_field(trial, "trade"));
            trials.push_back({text_field(trial, "trade"), stage_field(trial, "phase"),
                              integer_field(trial, "share", 1, kLargestShare)});
        });
    }
    return trials;
}

Stage stage_field(const Json& object, const std::string& name) {
    const std::string& text = text_field(object, name);
    for (const Stage stage : kStages) {
        if (text == name_of(stage)) return stage;
    }
    refuse("{}: expected opening, middlegame or ending, not {}", name, quote(text));
}

}  // namespace fairylab
