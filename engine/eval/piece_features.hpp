#pragma once

#include "engine/eval/attack_map.hpp"
#include "engine/eval/foot_features.hpp"

namespace fairylab {

/// The features that involve the officers, for one side. Each is written once: a sink either sums the
/// weights, to evaluate, or records the counts, to tune.
template <Color Us, class Bits, class Sink>
class PieceFeatures {
public:
    PieceFeatures(const Position<Bits>& position, const Layout& layout, const Geometry<Bits>& geometry,
                  const FootStructure<Bits>& feet, const AttackMap<Bits>& attacks, Sink& sink)
        : position_(position),
          tables_(position.tables()),
          layout_(layout),
          geometry_(geometry),
          feet_(feet),
          attacks_(attacks),
          ours_(attacks[Us]),
          theirs_(attacks[!Us]),
          sink_(sink),
          turn_(position.side_to_move() == Us ? kOnMove : kWaiting) {}

    void add_all() {
        add_officers();
        add_king_attack();
        add_threats();
        add_passers();
        add(layout_.space(), (ours_.all & geometry_.far_half[Us] & ~theirs_.all).count());
        add(layout_.contested(), (ours_.twice & theirs_.all & ~theirs_.twice).count());
        if (turn_ == kOnMove) {
            add(layout_.tempo());
            for (const Square square : position_.state().pinned & ~position_.feet())
                add(terms_at(square).pinned());
        }
    }

private:
    void add(WeightId weight, int count = 1) { sink_.add(Us, weight, count); }
    [[nodiscard]] const PieceTerms& terms_at(Square square) const {
        return layout_.pieces[type_of(position_.at(square))];
    }

    void add_officers() {
        const Bits own_feet = position_.pieces(Us, tables_.foot);
        const Bits in_the_way = own_feet | Bits(position_.king(Us));
        const Bits half_open = ~feet_.files[Us];
        const Bits open = half_open & ~feet_.files[!Us];
        const Bits outposts = geometry_.far_half[Us] & ~feet_.may_attack[!Us] & ours_.by_type[tables_.foot];
        const int spare_feet = own_feet.count() - tables_.rules.files / 2;
        const auto& from_own_king = geometry_.distance[position_.king(Us)];
        const auto& from_enemy_king = geometry_.distance[position_.king(!Us)];

        for (const PieceType type : tables_.officers) {
            const Bits officers = position_.pieces(Us, type);
            if (officers.empty()) continue;
            const PieceTerms& terms = layout_.pieces[type];
            const Bits safe = ~(in_the_way | attacks_.perilous(make_piece(Us, type), layout_));
            for (const Square square : officers) {
                add(terms.square(geometry_.table_cell[Us][square]));
                add(terms.mobility.capped((ours_.officers[square].reach & safe).count()));
                add(terms.own_king_distance.capped(from_own_king[square] - 1));
                add(terms.enemy_king_distance.capped(from_enemy_king[square] - 1));
            }
            const int count = officers.count();
            add(terms.material(), count);
            add(terms.pair(), count > 1);
            add(terms.with_feet(), count * spare_feet);
            add(terms.half_open_file(), (officers & half_open).count());
            add(terms.open_file(), (officers & open).count());
            add(terms.outpost(), (officers & outposts).count());
            if (tables_.colorbound[type]) {
                const int dark = (officers & tables_.dark_squares).count();
                add(terms.feet_on_color(), dark * (own_feet & tables_.dark_squares).count() +
                                               (count - dark) * (own_feet & ~tables_.dark_squares).count());
            }
        }
    }

    /// Danger grows faster than its causes. To stay linear in the weights, the causes are counted in
    /// fixed units, and each total has a weight of its own.
    void add_king_attack() {
        const Square king = position_.king(!Us);
        const Bits occupied = position_.occupied();
        const Bits ring = tables_.king_steps(king);
        const Bits zone = ring | tables_.template advanced<!Us>(ring);
        const Bits weak = ours_.all & ~theirs_.twice & (~theirs_.all | ring);
        const Bits safe = ~theirs_.all | (weak & ours_.twice);
        const Bits lines =
            tables_.sliders.straight(king, occupied) | tables_.sliders.diagonal(king, occupied);

        int attackers = 0;
        int units = 0;
        int safe_checks = 0;
        for (const PieceType type : tables_.officers) {
            const PieceTerms& terms = layout_.pieces[type];
            const bool attacks_zone = (ours_.by_type[type] & zone).any();
            attackers += attacks_zone;
            units += attacks_zone * (1 + terms.worth / 400);

            // Their piece's moves from the king are our piece's moves to it.
            const Reach<Bits>& reverse = tables_.of(make_piece(!Us, type)).captures.from[king];
            const Bits checks = (reverse.leaps | (reverse.slides & lines)) & ours_.reach_by_type[type] &
                                ~position_.of_color(Us);
            const bool checks_safely = (checks & safe).any();
            safe_checks += checks_safely;
            add(terms.safe_check(turn_), checks_safely);
            add(terms.unsafe_check(), (checks & ~safe).any());
        }
        if (attackers > 0) {
            for (const PieceType type : tables_.officers) {
                add(layout_.pieces[type].zone_attack.capped(attackers - 1),
                    (ours_.by_type[type] & zone).count());
            }
        }
        const int weak_squares = (ring & weak).count();
        units +=
            2 * weak_squares + 3 * safe_checks + (ring & ours_.all).count() + (ring & ours_.twice).count();
        add(layout_.danger.capped(units / 2));
        add(layout_.weak_squares.capped(weak_squares));
        add(layout_.flights.capped(safe_checks > 0, (ring & ~ours_.all & ~position_.of_color(!Us)).count()));
        add(layout_.open_lines.capped((lines & ~position_.of_color(!Us)).count() / 2));
    }

    void add_threats() {
        const Bits victims = position_.of_color(!Us) & ~Bits(position_.king(!Us)) & ours_.all;
        const Bits their_officers = position_.officers(!Us);
        Bits targets = victims & ~theirs_.all;
        for (const Square square : targets) add(terms_at(square).hanging(turn_));
        // A foot that another foot guards is no target for an officer.
        const Bits exposed = victims & ~(position_.feet() & theirs_.by_type[tables_.foot]);
        for (const Square square : exposed) {
            const Piece victim = position_.at(square);
            const Bits here(square);
            targets |= here & attacks_.perilous(victim, layout_);
            for (const PieceType type : tables_.types) {
                add(layout_.pieces[type].threat(turn_, index(type_of(victim))),
                    (ours_.by_type[type] & here).any());
            }
        }
        add(layout_.targets.capped(turn_, (targets & their_officers).count()));

        if (tables_.foot == PieceType::None) return;
        const Bits pushed = tables_.template advanced<Us>(position_.pieces(Us, tables_.foot)) &
                            ~position_.occupied() & ~theirs_.by_type[tables_.foot] &
                            (ours_.all | ~theirs_.all);
        add(layout_.push_threat(turn_), (tables_.template foot_attacks<Us>(pushed) & their_officers).count());
    }

    void add_passers() {
        const bool only_the_king_can_chase = position_.officers(!Us).empty();
        bool unstoppable = false;
        for (const Square square : feet_.passed& position_.of_color(Us)) {
            const int steps = geometry_.steps_to_promote[Us][square];
            const Bits ahead = tables_.template advanced<Us>(Bits(square));
            add(layout_.passed_blocked.capped(steps - 1), (ahead & position_.occupied()).any());
            add(layout_.passed_free.capped(steps - 1),
                (ahead & (position_.occupied() | theirs_.all)).empty());
            add(layout_.passed_supported.capped(steps - 1), (ahead & ours_.all).any());
            if (only_the_king_can_chase && ahead.any()) {
                const int chase = geometry_.distance[position_.king(!Us)][square + steps * forward<Bits>(Us)];
                unstoppable |= chase - (turn_ == kWaiting) > steps;
            }
        }
        if (unstoppable) add(layout_.unstoppable());
    }

    const Position<Bits>& position_;
    const Tables<Bits>& tables_;
    const Layout& layout_;
    const Geometry<Bits>& geometry_;
    const FootStructure<Bits>& feet_;
    const AttackMap<Bits>& attacks_;
    const typename AttackMap<Bits>::Side& ours_;
    const typename AttackMap<Bits>::Side& theirs_;
    Sink& sink_;
    const Turn turn_;
};

}  // namespace fairylab
