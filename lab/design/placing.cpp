#include "lab/design/placing.hpp"

#include <algorithm>

#include "engine/board/castling_rights.hpp"
#include "engine/edit/armies.hpp"
#include "support/json.hpp"

namespace fairylab::lab {
namespace {

Occupant occupant_named(const Rules& rules, std::string_view symbol) {
    if (symbol.empty() || symbol == "*") return {};
    const Occupant occupant = take_occupant(rules, symbol);
    if (!symbol.empty()) refuse("a square has room for one piece");
    return occupant;
}

void put(Setup& setup, Coord at, Occupant occupant, bool is_wall) {
    setup[at] = occupant;
    setup.walls.set(at.cell(), is_wall);
    if (occupant.piece == Piece::None) setup.gates.reset(at.cell());
}

/// The partner with which that right of a FEN would castle.
std::optional<Coord> partner_for(const Rules& rules, Setup setup, char right, Placing placing) {
    setup.castling_partners.clear();
    try {
        read_castling_right(rules, right, setup);
    } catch (const InputError&) {
        return std::nullopt;
    }
    if (setup.castling_partners.empty()) return std::nullopt;
    const Coord partner = setup.castling_partners.front();
    if (placing == Placing::Array) return partner;
    const Setup array = parse_fen(rules, rules.start_fen);
    const Color color = color_of(setup[partner].piece);
    const bool is_at_home = std::ranges::count(array.castling_partners, partner) > 0 &&
                            castling_king(rules, setup, color) == castling_king(rules, array, color);
    return is_at_home ? std::optional(partner) : std::nullopt;
}

}  // namespace

Setup placed(const Rules& rules, const Setup& before, const Json& edit, Placing placing) {
    Setup setup = before;
    setup.en_passant.clear();
    setup.halfmove_clock = 0;
    if (edit.value("clear", false)) {
        for (const Coord at : rules.squares()) put(setup, at, {}, false);
        setup.hands = {};
    }
    const bool mirrors = edit.value("mirror", false);
    const Json squares = edit.value("squares", Json::object());
    // The reflections go first, so that none overwrites a square that was named.
    for (const bool is_reflection : {true, false}) {
        for (const auto& [name, symbol] : squares.items()) {
            const auto at = parse_coord(name);
            if (!at || !rules.contains(*at)) refuse("{} is not a square of the board", quote(name));
            const Occupant occupant = occupant_named(rules, symbol.get<std::string>());
            if (!is_reflection) put(setup, *at, occupant, symbol == "*");
            if (is_reflection && mirrors)
                put(setup, opposite(rules, *at, facing_of(rules, before)), counterpart(occupant),
                    symbol == "*");
        }
    }
    for (const auto& [name, change] : {std::pair("hand", 1), {"from_hand", -1}}) {
        for (const char letter : edit.value(name, "")) {
            const Occupant held = occupant_named(rules, {&letter, 1});
            if (!rules.has_hands() || held.piece == Piece::None) refuse("that cannot be held in hand");
            const auto add = [&, by = change](Piece piece) {
                setup.hands[piece] = std::max(setup.hands[piece] + by, 0);
            };
            add(held.piece);
            if (mirrors) add(counterpart(held).piece);
        }
    }
    if (edit.contains("side")) {
        setup.side_to_move = text_field(edit, "side") == "black" ? Color::Black : Color::White;
        setup.turn = rules.turns.first_alike(2 * (setup.move_number - 1) + index(setup.side_to_move));
        setup.moves_made = 0;
    }
    restore_castling(rules, before, setup, placing);
    return setup;
}

void restore_castling(const Rules& rules, const Setup& before, Setup& after, Placing placing) {
    after.castling_partners.clear();
    for (const char right : {'K', 'Q', 'k', 'q'}) {
        const auto old = partner_for(rules, before, right, placing);
        const auto now = partner_for(rules, after, right, placing);
        if (now && (!old || std::ranges::count(before.castling_partners, *old) > 0))
            after.castling_partners.push_back(*now);
    }
}

}  // namespace fairylab::lab
