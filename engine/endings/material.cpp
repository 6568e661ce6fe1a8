#include "engine/endings/material.hpp"

#include <algorithm>

#include "engine/variant/worth.hpp"
#include "support/text.hpp"

namespace fairylab {
namespace {

void add_army(const Rules& rules, std::string_view letters, Color color, Material& material) {
    for (const char letter : letters) {
        if (letter == ' ') continue;
        const auto type = rules.type_written_as(to_lower(letter));
        if (type) {
            material.add(make_piece(color, *type));
            continue;
        }
        std::vector<std::string> known;
        for (const PieceRule& piece : rules.pieces)
            known.push_back(fmt::format("{} ({})", to_upper(piece.letter), piece.name));
        refuse("{} is no piece of this game, which has {}",
               quote(is_letter(letter) ? std::string{letter} : letters), join(known, ", "));
    }
}

}  // namespace

void Material::add(Piece piece) {
    men.insert(std::ranges::upper_bound(men, piece), piece);
}

void Material::remove(Piece piece) {
    men.erase(std::ranges::find(men, piece));
}

int Material::count(Piece piece) const {
    return static_cast<int>(std::ranges::count(men, piece));
}

Material Material::with_colors_swapped() const {
    Material swapped{{}, {{checks_left[Color::Black], checks_left[Color::White]}}};
    for (const Piece piece : men) swapped.add(make_piece(!color_of(piece), type_of(piece)));
    return swapped;
}

std::vector<PieceType> army_of(const Rules& rules, const Material& material, Color color) {
    // Pieces within a pawn or so of each other go by their letters, which gives the usual KBN.
    constexpr int kPawn = 100;
    std::vector<std::tuple<bool, int, PieceType>> ranked;
    for (const Piece piece : material.men) {
        const PieceType type = type_of(piece);
        if (color_of(piece) == color)
            ranked.emplace_back(!rules.is_royal(type),
                                -(rough_worth(rules, rules.piece(type).movement) + kPawn / 2) / kPawn, type);
    }
    std::ranges::sort(ranked);
    std::vector<PieceType> army(ranked.size());
    std::ranges::transform(ranked, army.begin(), [](const auto& man) { return std::get<PieceType>(man); });
    return army;
}

std::string material_text(const Rules& rules, const Material& material) {
    std::string text;
    for (const Color color : kColors) {
        if (color == Color::Black) text += ':';
        for (const PieceType type : army_of(rules, material, color))
            text += to_upper(rules.piece(type).letter);
    }
    return text;
}

Material parse_material(const Rules& rules, std::string_view text) {
    const std::string plain = with_plain_typing(text);
    const auto armies = split(plain, ':');
    if (armies.size() != 2) refuse("expected White's men, a colon and Black's, as in KR:K");
    if (std::ssize(plain) > kMaxSquares) refuse("there are more men than any board has squares");
    Material material{{}, parse_fen(rules, rules.start_fen).checks_left};
    for (const Color color : kColors) {
        add_army(rules, trim(armies[index(color)]), color, material);
        if (trim(armies[index(color)]).empty()) refuse("{} has no men", name_of(color));
        for (const Piece royal : bare_army(rules, color).men) {
            const PieceRule& rule = rules.piece(type_of(royal));
            if (material.count(royal) == 0 && !rules.may_change(type_of(royal)))
                refuse("{} has no {} ({})", name_of(color), rule.name, to_upper(rule.letter));
        }
        const int kings = material.count(make_piece(color, rules.type_or_none("king")));
        if (kings > 1 && !rules.kings_may_change()) refuse("{} has {} kings", name_of(color), kings);
    }
    return material;
}

Material bare_army(const Rules& rules, Color color) {
    const Setup start = parse_fen(rules, rules.start_fen);
    Material material{{}, start.checks_left};
    for (const PieceType type : rules.types()) {
        const Piece piece = make_piece(color, type);
        const bool may_die_out =
            rules.extinction.fate && rules.extinction.pieces.contains(rules.piece(type).key);
        const int needed = may_die_out ? rules.extinction.count + 1 : rules.is_royal(type);
        for (int count = std::min(needed, start.count(piece)); count > 0; --count) material.add(piece);
    }
    return material;
}

}  // namespace fairylab
