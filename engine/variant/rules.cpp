#include "engine/variant/rules.hpp"

#include <algorithm>
#include <cstdlib>

#include "support/text.hpp"

namespace fairylab {
namespace {

template <class Predicate>
std::optional<PieceType> find_type(const std::vector<PieceRule>& pieces, Predicate matches) {
    const auto found = std::ranges::find_if(pieces, matches);
    if (found == pieces.end()) return std::nullopt;
    return static_cast<PieceType>(found - pieces.begin());
}

}  // namespace

Region whole_rank(int rank) {
    return Region((1U << kMaxFiles) - 1) << Coord{0, rank}.cell();
}

std::vector<Step> ConnectionRules::directions() const {
    std::vector<Step> steps;
    if (along_ranks) steps.push_back({1, 0});
    if (along_files) steps.push_back({0, 1});
    if (along_diagonals) steps.insert(steps.end(), {{1, 1}, {1, -1}});
    return steps;
}

std::vector<PieceType> Rules::types() const {
    std::vector<PieceType> all;
    for (std::size_t i = 0; i < pieces.size(); ++i) all.push_back(static_cast<PieceType>(i));
    return all;
}

std::vector<PieceType> Rules::types_in(const PieceKeys& keys) const {
    auto members = types();
    std::erase_if(members, [&](PieceType type) { return !piece(type).is_in(keys); });
    return members;
}

std::optional<PieceType> Rules::type_with_letter(char letter) const {
    return find_type(pieces, [&](const PieceRule& rule) { return rule.letter == to_lower(letter); });
}

std::optional<PieceType> Rules::type_written_as(char letter) const {
    if (const auto own = type_with_letter(letter)) return own;
    for (const auto& [key, letters] : {std::pair<std::string_view, std::string_view>("horse", "hn"),
                                       {"elephant", "be"},
                                       {"janggiElephant", "be"}}) {
        const auto type =
            letters.find(to_lower(letter)) != std::string_view::npos ? type_with_key(key) : std::nullopt;
        if (type) return type;
    }
    return std::nullopt;
}

std::optional<PieceType> Rules::type_with_key(std::string_view key) const {
    return find_type(pieces, [&](const PieceRule& rule) { return rule.key == key; });
}

std::optional<PieceType> Rules::promoted_form(PieceType type) const {
    const auto found = promoted_forms.find(piece(type).key);
    return found == promoted_forms.end() ? std::nullopt : type_with_key(found->second);
}

bool Rules::promotes_by_choice(Color color, PieceType type) const {
    return piece(type).is_chess_pawn() || piece(type).is_in(promoting_pawns[color]);
}

bool Rules::takes_en_passant(Color color, PieceType type) const {
    return piece(type).is_chess_pawn() ? !en_passant_takers[color].empty()
                                       : piece(type).is_in(en_passant_takers[color]);
}

bool Rules::may_change(PieceType type) const {
    const auto chooses = [&](Color color) {
        return promotes_by_choice(color, type) && !promotion_choices[color].empty();
    };
    const auto promotes_to_it = [&](PieceType other) { return promoted_form(other) == type; };
    return promoted_form(type) || std::ranges::any_of(kColors, chooses) ||
           (demotion && std::ranges::any_of(types(), promotes_to_it));
}

bool Rules::kings_may_change() const {
    const auto king = type_with_key("king");
    const auto is_choice = [&](const PieceKeys& choices) { return piece(*king).is_in(choices); };
    const auto promotes_to_it = [&](PieceType other) { return promoted_form(other) == king; };
    return king && (may_change(*king) || std::ranges::any_of(promotion_choices, is_choice) ||
                    std::ranges::any_of(types(), promotes_to_it));
}

bool Rules::has_role(const PieceRule& rule) const {
    const auto names = [&](bool is_in_force, std::initializer_list<std::string_view> keys) {
        return is_in_force && std::ranges::count(keys, rule.key) > 0;
    };
    return names(true, {"king", "pawn", "janggiCannon"}) || names(soldier_rank > 1, {"soldier"}) ||
           names(drops.pawn_mate_loses, {"shogiPawn"}) || names(drops.rook_on_first_rank, {"rook"}) ||
           names(drops.bishops_on_both_colors, {"bishop"}) || names(cambodian_moves, {"fers", "rook"}) ||
           names(shatar_mate, {"knight", "rook", "bers"}) ||
           names(counting != CountingRule::None, {"rook", "silver", "knight"}) ||
           names(diagonal_lines.any(), {"wazir", "soldier", "rook"}) ||
           names(repetition.forbids_chasing, {"rook", "cannon", "horse", "elephant", "fers", "soldier"}) ||
           names(material_counting == MaterialCounting::Janggi,
                 {"rook", "horse", "janggiElephant", "wazir", "soldier"});
}

bool Rules::is_royal(PieceType type) const {
    if (piece(type).is_king()) return true;
    if (!extinction.pieces.contains(piece(type).key) || type == pawn_like_type()) return false;
    return extinction.pseudo_royal ||
           (extinction.fate == GameValue::Loss && types_in(extinction.pieces).size() == 1);
}

bool Rules::rewards_material() const {
    const bool wins_by_losing_all =
        extinction.fate == GameValue::Win && (must_capture || extinction.pieces.contains(kAnyPiece));
    return checking && checkmate == GameValue::Loss && !wins_by_losing_all;
}

Region Rules::mobility_region(Color color, PieceType type) const {
    const auto found = mobility_regions[color].find(piece(type).key);
    return found == mobility_regions[color].end() || found->second.none() ? Region().set() : found->second;
}

std::optional<PieceType> Rules::pawn_like_type() const {
    if (const auto pawn = type_with_key("pawn")) return pawn;
    const std::array pawn_movements{parse_betza("fW"), parse_betza("mfWcfF"), parse_betza("fWcfF")};
    return find_type(pieces, [&](const PieceRule& rule) {
        return !rule.is_king() && std::ranges::count(pawn_movements, rule.movement) > 0;
    });
}

std::vector<Coord> Rules::squares() const {
    std::vector<Coord> all;
    for (int rank = 0; rank < ranks; ++rank) {
        for (int file = 0; file < files; ++file) all.push_back({file, rank});
    }
    return all;
}

std::vector<Coord> Rules::gate(Coord from, Step step, Color color) {
    const Coord to{from.file + sign(color) * step.files, from.rank + sign(color) * step.ranks};
    if (step.is_bent()) return {to};
    std::vector<Coord> passed;
    while (step.way == Way::Lame) {
        const int files = to.file - from.file;
        const int ranks = to.rank - from.rank;
        if (std::abs(files) >= std::abs(ranks)) from.file += std::clamp(files, -1, 1);
        if (std::abs(ranks) >= std::abs(files)) from.rank += std::clamp(ranks, -1, 1);
        if (from == to) break;
        passed.push_back(from);
    }
    return passed;
}

std::vector<Coord> Rules::path(Coord from, Step step, Color color) const {
    std::vector<Coord> visited;
    if (step.is_bent()) {
        const Coord bend = gate(from, step, color).front();
        return contains(bend) ? path(bend, step.after_bend(), color) : visited;
    }
    for (int count = 1; count <= step.range; ++count) {
        const Coord to{from.file + sign(color) * count * step.files,
                       from.rank + sign(color) * count * step.ranks};
        if (!contains(to)) break;
        visited.push_back(to);
    }
    return visited;
}

std::optional<Coord> parse_coord(std::string_view text) {
    if (text.size() < 2) return std::nullopt;
    const int file = to_lower(text[0]) - 'a';
    const int rank = to_number<int>(text.substr(1)).value_or(0);
    if (file < 0 || file >= kMaxFiles || rank < 1 || rank > kMaxRanks) return std::nullopt;
    return Coord{file, rank - 1};
}

std::optional<Coord> take_coord(const Rules& rules, std::string_view& text) {
    const std::string_view name = text.substr(0, text.find_first_not_of("0123456789", 1));
    text.remove_prefix(name.size());
    const auto at = parse_coord(name);
    return at && rules.contains(*at) ? at : std::nullopt;
}

}  // namespace fairylab
