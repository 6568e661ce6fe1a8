#include "selfplay/openings/arrays.hpp"

#include <algorithm>
#include <limits>

#include "engine/board/game.hpp"
#include "engine/edit/armies.hpp"
#include "engine/variant/worth.hpp"
#include "support/error.hpp"

namespace fairylab {
namespace {

constexpr int kAttempts = 400;
constexpr Coord kInHand{-1, -1};

// The most that a start keeps of the full array, in percent of its worth.
constexpr ByStage<int> kNonPawnsKept{{0, 60, 30}};
constexpr ByStage<int> kPawnsKept{{0, 80, 55}};

/// Counts both sides' captures. Empty unless the position is playable with either side to move.
std::optional<int> captures_on_offer(const VariantPtr& variant, Setup setup) {
    int captures = 0;
    for (const Color mover : kColors) {
        setup.side_to_move = mover;
        try {
            const Game game(variant, setup);
            if (game.outcome()) return std::nullopt;
            for (const Move move : game.legal_moves()) captures += game.is_capture(move);
        } catch (const InputError&) {
            return std::nullopt;
        }
    }
    return captures;
}

/// With drops or demotion, a piece that only arises by promotion must record what it came from.
Occupant usual_origin(const Rules& rules, const Setup& start, PieceType type) {
    if (!rules.demotion && !rules.drops.captures_to_hand) return {};
    for (const Occupant occupant : start.cells) {
        if (type_of(occupant.piece) == type) return occupant;
    }
    for (const PieceType base : rules.types()) {
        if (rules.promoted_form(base) == type && count_in_array(rules, type) == 0) return {Piece::None, base};
    }
    return {};
}

/// Whether the pieces that start in hand are a part of the army, which a trade may take.
bool has_army_in_hand(const Rules& rules) {
    return rules.plays_from_hand() && (rules.drops.forced || rules.seirawan_gating);
}

/// Whether only a leap or a diagonal step leads out, as from a corner of Omega Chess.
bool is_walled_in(const Rules& rules, const Setup& start, Coord at) {
    const auto is_closed = [&](Coord next) { return !rules.contains(next) || start.walls[next.cell()]; };
    return start.walls.any() && is_closed({at.file - 1, at.rank}) && is_closed({at.file + 1, at.rank}) &&
           is_closed({at.file, at.rank - 1}) && is_closed({at.file, at.rank + 1});
}

/// The types that have a gate in the game's own array keep it, but for a king, whom it would let castle.
void open_gates(const Rules& rules, const Setup& start, Setup& setup) {
    ByType<bool> has_gate{};
    for (const Coord at : rules.squares()) has_gate[type_of(start[at].piece)] |= start.gates[at.cell()];
    for (const Color color : kColors) {
        for (Coord at{0, rules.castling_rank_of(color)}; rules.contains(at); ++at.file) {
            const PieceType type = type_of(setup[at].piece);
            if (type == PieceType::None || color_of(setup[at].piece) != color) continue;
            const bool castles = rules.castling && rules.piece(type).is_in(rules.castling_kings[color]);
            setup.gates[at.cell()] = (has_gate[type] || rules.seirawan_gating) && !castles;
        }
    }
}

}  // namespace

ArrayMaker::ArrayMaker(VariantPtr variant)
    : variant_(std::move(variant)),
      pawn_(infantry_of(variant_->rules())),
      start_(parse_fen(variant_->rules(), variant_->rules().start_fen)) {
    const Rules& rules = variant_->rules();
    for (const PieceType type : valued_types(rules)) {
        const Movement& movement = rules.piece(type).movement;
        worths_[type] = std::max(rough_worth(rules, movement), 1);
        colorbound_[type] = keeps_color(movement);
    }
    for (const PieceType type : rules.types()) {
        confined_[type] =
            !(rules.mobility_region(Color::White, type) & rules.mobility_region(Color::Black, type)).all();
        origins_[type] = usual_origin(rules, start_, type);
    }
    for (const Color color : kColors) homes_[color] = home_of(color);
}

auto ArrayMaker::home_of(Color color) const -> Slots {
    const Rules& rules = variant_->rules();
    Slots home;
    home.model = color;
    for (const Coord at : rules.squares()) {
        const Piece piece = start_[at].piece;
        const Coord seen{at.file, std::abs(at.rank - rules.back_rank(color))};
        const bool is_ours = piece != Piece::None && color_of(piece) == color;
        const PieceType type = is_ours ? type_of(piece) : PieceType::None;
        // Where the players place their pieces, the empty squares are for those in hand.
        const bool is_free =
            seen.rank == 0 && !start_.walls[at.cell()] && !(rules.drops.forced && has_army_in_hand(rules));
        if (is_ours || is_free)
            home.push_back({seen, type == pawn_, {type, type}, type, is_walled_in(rules, start_, at)});
    }
    if (!has_army_in_hand(rules)) return home;
    for (const PieceType type : rules.types())
        home.insert(home.end(), start_.hands[make_piece(color, type)],
                    {kInHand, type == pawn_, {type, type}, type, rules.seirawan_gating});
    return home;
}

bool ArrayMaker::is_shared(const Slot& slot) const {
    return slot.types[0] == slot.types[1] && worths_[slot.types[0]] > 0;
}

/// Gives one army a piece that the other lacks: by removing the other's, or in a free slot, or in place of
/// a piece that both have.
bool ArrayMaker::add_piece(Slots& slots, int army, PieceType type) const {
    // In a game with drops the extra pawn goes in hand, as on the board it would be in the way.
    if (const DropRules& drops = variant_->rules().drops;
        type == pawn_ && drops.allowed && drops.captures_to_hand) {
        slots.emplace_back(Slot{kInHand, true}).types[army] = type;
        return true;
    }
    const auto unsuitability = [&](const Slot& slot) {
        if (slot.for_pawn != (type == pawn_) ||
            ((confined_[type] || slot.is_reserved) && slot.native != type))
            return 3;
        if (is_shared(slot)) return slot.types[army] == type ? 0 : 2;
        return slot.types[army] == PieceType::None ? 1 : 3;
    };
    Slot& slot = *std::ranges::min_element(slots, {}, unsuitability);
    if (unsuitability(slot) == 3) return false;
    if (is_shared(slot)) slot.types.fill(PieceType::None);
    slot.types[army] = type;
    return true;
}

int ArrayMaker::worth_of(const Slots& slots, bool pawns) const {
    int worth = 0;
    for (const Slot& slot : slots) {
        if (slot.for_pawn == pawns) worth += worths_[slot.types[0]] + worths_[slot.types[1]];
    }
    return worth;
}

void ArrayMaker::thin(Slots& slots, bool pawns, int most_worth) const {
    for (Slot& slot : slots) {
        if (slot.for_pawn == pawns && is_shared(slot) && worth_of(slots, pawns) > most_worth)
            slot.types.fill(PieceType::None);
    }
}

auto ArrayMaker::draw(const Surplus& surplus, Stage stage, Random& random) const -> std::optional<Slots> {
    // Where the variant's two armies differ, either may be the model.
    const Slots& home = homes_[random.pick(kColors)];
    Slots slots = home;
    random.shuffle(slots);

    // The array's own pieces come first, so that none of them is displaced by one that it lacks.
    std::vector<std::pair<int, PieceType>> extra;
    for (const PieceType type : variant_->rules().types()) {
        const int count = surplus[index(type)];
        const auto at_home = std::ranges::count(home, type, [](const Slot& slot) { return slot.types[0]; });
        for (int i = 0; i < std::abs(count); ++i)
            extra.emplace(i < at_home ? extra.begin() : extra.end(), count < 0, type);
    }
    for (const auto& [army, type] : extra) {
        if (!add_piece(slots, army, type)) return std::nullopt;
    }
    if (stage != Stage::Opening) {
        random.shuffle(slots);
        thin(slots, false, worth_of(home, false) * kNonPawnsKept[stage] / 100);
        thin(slots, true, worth_of(home, true) * kPawnsKept[stage] / 100);
    }

    for (int rank = 0; rank < variant_->rules().ranks; ++rank) {
        std::vector<Slot*> row;
        for (Slot& slot : slots) {
            if (!slot.for_pawn && slot.at.rank == rank && !confined_[slot.types[0]] &&
                !confined_[slot.types[1]])
                row.push_back(&slot);
        }
        for (std::size_t left = row.size(); left > 1; --left) {
            const std::size_t first = random.below(left);
            // If it were mirrored, a thinned array would always have its last bishops on opposite colours.
            const std::size_t second = stage == Stage::Opening ? first : random.below(left);
            std::swap(row[left - 1]->types[0], row[first]->types[0]);
            std::swap(row[left - 1]->types[1], row[second]->types[1]);
        }
    }
    return slots;
}

/// Counts the colourbound types that an army could have spread more evenly over the two colours.
int ArrayMaker::clashes(const Slots& slots) const {
    int found = 0;
    for (const int army : {0, 1}) {
        ByType<int> lean{};
        for (const Slot& slot : slots) {
            if (colorbound_[slot.types[army]] && slot.at != kInHand)
                lean[slot.types[army]] += (slot.at.file + slot.at.rank) % 2 * 2 - 1;
        }
        for (const int excess : lean) found += std::abs(excess) > 1;
    }
    return found;
}

std::optional<Setup> ArrayMaker::setup_of(const Slots& slots, int white_army) const {
    const Rules& rules = variant_->rules();
    Setup setup;
    setup.walls = start_.walls;
    // A mirror would not fit walls that are turned about, and would set sittuyin's pawns face to face.
    const bool is_turned =
        (rules.drops.forced || start_.walls.any()) && facing_of(rules, start_) == Facing::Turned;
    for (const Color color : kColors) {
        setup.checks_left[color] = start_.checks_left[slots.model];
        for (const PieceType type : rules.types())
            setup.hands[make_piece(color, type)] =
                has_army_in_hand(rules) ? 0 : start_.hands[make_piece(slots.model, type)];
        for (const Slot& slot : slots) {
            const PieceType type = slot.types[white_army ^ index(color)];
            const int file =
                is_turned && color != slots.model ? rules.files - 1 - slot.at.file : slot.at.file;
            const Coord at{file, std::abs(slot.at.rank - rules.back_rank(color))};
            if (type == PieceType::None) continue;
            if (slot.at == kInHand) {
                ++setup.hands[make_piece(color, type)];
                continue;
            }
            // The armies may overlap, or the walls differ between the sides.
            if (setup[at].piece != Piece::None || setup.walls[at.cell()]) return std::nullopt;
            setup[at] = origins_[type];
            setup[at].piece = make_piece(color, type);
        }
    }
    if (rules.gating) open_gates(rules, start_, setup);
    return setup;
}

template <class Draw>
std::optional<ByColor<std::string>> ArrayMaker::best_of(int attempts, Draw draw) const {
    std::optional<ByColor<std::string>> best;
    int fewest_faults = std::numeric_limits<int>::max();
    for (; attempts > 0 && fewest_faults > 0; --attempts) {
        const std::optional<Slots> slots = draw();
        if (!slots) continue;
        const std::optional<Setup> first = setup_of(*slots, 0);
        const std::optional<Setup> second = setup_of(*slots, 1);
        if (!first || !second) continue;
        const std::array setups{*first, *second};
        const auto captures = captures_on_offer(variant_, setups[0]);
        if (!captures) continue;
        const int faults = *captures + clashes(*slots);
        if (faults >= fewest_faults || !captures_on_offer(variant_, setups[1])) continue;
        fewest_faults = faults;
        best = {{write_fen(variant_->rules(), setups[0]), write_fen(variant_->rules(), setups[1])}};
    }
    return best;
}

std::optional<ByColor<std::string>> ArrayMaker::uneven(const Surplus& surplus, Stage stage,
                                                       Random& random) const {
    return best_of(kAttempts, [&] { return draw(surplus, stage, random); });
}

std::optional<std::string> ArrayMaker::even(const Surplus& guests, Random& random) const {
    const auto fens = best_of(kAttempts, [&] {
        std::optional<Slots> slots = draw(guests, Stage::Opening, random);
        if (!slots) return slots;
        for (Slot& slot : *slots) slot.types[1] = slot.types[0];
        return slots;
    });
    return fens ? std::optional(fens->front()) : std::nullopt;
}

bool ArrayMaker::can_make(const Surplus& surplus, Stage stage) const {
    // Where captured pieces come back, no game ever gets to a thinned board.
    if (stage != Stage::Opening && variant_->rules().drops.captures_to_hand) return false;
    // If two of these few draws are legal, all of kAttempts will hardly ever fail.
    constexpr int kDraws = 16;
    Random random(0);
    int legal = 0;
    for (int drawn = 0; drawn < kDraws && legal < 2; ++drawn)
        legal += best_of(1, [&] { return draw(surplus, stage, random); }).has_value();
    return legal == 2;
}

}  // namespace fairylab
