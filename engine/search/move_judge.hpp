#pragma once

#include "engine/search/exchange.hpp"
#include "engine/search/frame.hpp"
#include "engine/search/hash_table.hpp"
#include "engine/search/parameters.hpp"

namespace fairylab {

/// Scores the moves of one node for ordering and pruning, and updates their histories.
template <class Board>
class MoveJudge {
    using Bits = typename Board::Bits;

public:
    MoveJudge(const Board& position, const Frame<Bits>& frame, History<Bits>& history,
              const Exchange<Bits>& exchange, const HashTable& tt, const SearchParameters& parameters)
        : position_(position),
          frame_(frame),
          history_(history),
          see_(exchange),
          tt_(tt),
          parameters_(parameters) {}

    /// Call this as early as possible, since a cache miss in the TT costs more than making the move.
    void prefetch(Move move) const { tt_.prefetch(position_.likely_key_after(move)); }

    [[nodiscard]] int history_of(Move move) const {
        if (position_.is_noisy(move)) return noisy_entry(move).value();
        return quiet_history(move);
    }

    /// A quiet move's main history entry, which does not depend on earlier moves.
    [[nodiscard]] HistoryEntry* main_history(Move move) const {
        return &history_.quiet(piece_to(move), leaves(move, attacked()), attacked().has(move.to()));
    }

    /// Rewards `best` and penalises `failed`, except for quiet moves when `best` is noisy.
    void learn_from_cutoff(Move best, std::span<const Move> failed, int depth) const {
        const auto by_depth = [&](int per_ply) {
            return std::min(per_ply * depth - 100, parameters_.history_bonus_limit);
        };
        reward(best, by_depth(parameters_.history_bonus));
        const int malus = by_depth(parameters_.history_malus);
        for (const Move other : failed) {
            if (!position_.is_noisy(best) || position_.is_noisy(other)) reward(other, -malus);
        }
    }

    [[nodiscard]] int noisy_priority(Move move) const {
        return 16 * see_.gain(position_, move) + noisy_entry(move).value() / 2 -
               see_.value(type_of(position_.mover(move)));
    }

    /// Splits off the steps of pawns that are attacked, so that the moves of each group leave alike squares.
    void split_fleeing_pawns(MoveGroups<Bits>& groups) const {
        const Bits fleeing =
            attacked() & position_.pieces(position_.side_to_move(), position_.tables().pawn_like);
        if (fleeing.empty()) return;
        for (MoveGroup<Bits>& group : std::span(groups.begin(), groups.end())) {
            if (!group.shifts || group.to(group.targets.lowest()).kind() > MoveKind::DoubleStep) continue;
            const Bits staying =
                targets_that(group, ~Bits(), [&](Move move) { return !fleeing.has(move.from()); });
            if (staying.empty()) continue;
            groups.add_shifting(group.targets ^ staying, group.base);
            group.targets = staying;
        }
    }

    /// Calls `rank` with each move of a group of quiet ones, and with its priority.
    void rank_quiet(const MoveGroup<Bits>& group, auto rank) const {
        const Threats<Bits>& threats = frame_.threats;
        const Move some = group.to(group.targets.lowest());
        const Piece piece = position_.mover(some);
        const PieceType type = some.kind() == MoveKind::Wall ? PieceType::None : type_of(piece);
        const Bits threatened = threats.threatened[type];
        const Bits checking = threats.checking[type] & ~threatened;
        const Bits goals = threats.goal_squares_of(type);
        const int stake = parameters_.threat_order_bonus + see_.value(type) * parameters_.threat_order_factor;
        const int attack_bonus = parameters_.attack_order_bonus;
        const int check_bonus = parameters_.check_order_bonus;

        // All that depends on the piece and its origin is found once, as rows of the tables.
        const int first = history_.piece_to(piece, Square{});
        const HistoryEntry* quiet = &history_.quiet(first, leaves(some, attacked()), false);
        const HistoryEntry* butterfly = butterfly_row(some);
        const HistoryEntry* after_last = (&frame_ - 1)->continuation + first;
        const HistoryEntry* after_own = (&frame_ - 2)->continuation + first;
        const int for_leaving = leaves(some, threatened) * stake + leaves(some, attacked()) * attack_bonus;
        for (int word = 0; word * 64 < Bits::kSquares; ++word) {
            const std::uint64_t attacked_word = attacked().word(word);
            for (std::uint64_t rest = group.targets.word(word); rest != 0; rest &= rest - 1) {
                const int bit = std::countr_zero(rest);
                const int to = 64 * word + bit;
                const auto is_in = [&](std::uint64_t squares) {
                    return static_cast<int>(squares >> bit & 1);
                };
                int priority = for_leaving + quiet[4 * to + is_in(attacked_word)].value() +
                               butterfly[to].value() + after_last[to].value() + after_own[to].value() -
                               is_in(attacked_word) * attack_bonus;
                priority += is_in(checking.word(word)) * check_bonus - is_in(threatened.word(word)) * stake;
                if (goals.any()) priority += is_in(goals.word(word)) * kGoalOrderBonus;
                rank(group.to(static_cast<Square>(to)), priority);
            }
        }
    }

    /// What a game with walls, flips or a flag adds to the priority of a quiet move.
    [[nodiscard]] int extra_priority(Move move) const {
        constexpr int kBonusPerCentipawn = 25;
        const Threats<Bits>& threats = frame_.threats;
        if (move.kind() == MoveKind::Wall) {
            // Unlike a piece, a wall belongs where the enemy would go.
            return threats.shielding.has(move.to()) * kGoalOrderBonus +
                   threats.hampering.has(move.to()) * parameters_.check_order_bonus +
                   attacked().has(move.to()) * parameters_.attack_order_bonus;
        }
        const bool races = position_.tables().goals.has_flag() && nears_flag(position_, move, attacked());
        return races * kGoalOrderBonus + kBonusPerCentipawn * std::min(see_.gain(position_, move), 4000);
    }

    [[nodiscard]] bool nears_goal(Move move) const { return frame_.threats.nears_goal(position_, move); }

    [[nodiscard]] bool wins_at_least(Move move, int threshold) const {
        // With neither square attacked, not even an x-ray can take the piece.
        if (((Bits(move.from()) | Bits(move.to())) & frame_.defended).empty() &&
            move.kind() == MoveKind::Normal && !position_.tables().needs.side_effects)
            return see_.value(position_.victim(move)) >= threshold;
        return see_.wins_at_least(position_, move, threshold);
    }

    [[nodiscard]] bool quiet_move_loses_more_than(Move move, int loss) const {
        // With neither square attacked, not even an x-ray can take the piece.
        return (attacked().has(move.to()) || attacked().has(move.from())) && !wins_at_least(move, -loss);
    }

private:
    /// Such moves must come before the quiet ones are cut off.
    static constexpr int kGoalOrderBonus = 30'000;

    void reward(Move move, int bonus) const {
        if (position_.is_noisy(move)) {
            noisy_entry(move).reward(bonus);
        } else {
            for (HistoryEntry* entry : quiet_entries(move)) entry->reward(bonus);
        }
    }

    [[nodiscard]] bool leaves(Move move, Bits squares) const {
        return (squares & position_.occupied()).has(move.from());
    }

    /// Pawns are ranked a group at a time, so they share a row, as do drops.
    [[nodiscard]] HistoryEntry* butterfly_row(Move move) const {
        const bool is_shared = position_.at(move.from()) == Piece::None || position_.pawns().has(move.from());
        const int row = is_shared ? History<Bits>::kSharedRows + (position_.at(move.from()) == Piece::None)
                                  : index(move.from());
        return history_.butterfly_row(position_.side_to_move(), row);
    }

    [[nodiscard]] Bits attacked() const { return frame_.threats.attacked; }
    [[nodiscard]] int piece_to(Move move) const {
        return history_.piece_to(position_.mover(move), move.to());
    }
    [[nodiscard]] HistoryEntry& noisy_entry(Move move) const {
        return history_.noisy(piece_to(move), position_.victim(move));
    }

    [[nodiscard]] std::array<HistoryEntry*, 4> quiet_entries(Move move) const {
        const int key = piece_to(move);
        return {main_history(move), butterfly_row(move) + index(move.to()), (&frame_ - 1)->continuation + key,
                (&frame_ - 2)->continuation + key};
    }

    [[nodiscard]] int quiet_history(Move move) const {
        int total = 0;
        for (const HistoryEntry* entry : quiet_entries(move)) total += entry->value();
        return total;
    }

    const Board& position_;
    const Frame<Bits>& frame_;
    History<Bits>& history_;
    const Exchange<Bits>& see_;
    const HashTable& tt_;
    const SearchParameters& parameters_;
};

}  // namespace fairylab
