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
    [[nodiscard]] HistoryEntry* main_history(Move move) const { return quiet_entries(move).front(); }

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

    [[nodiscard]] int quiet_priority(Move move) const {
        const PieceType type = type_of(position_.mover(move));
        const Bits threatened = frame_.threats.threatened[type];
        const auto escapes = [&](Bits squares) { return leaves(move, squares) - squares.has(move.to()); };
        const int stake = parameters_.threat_order_bonus + see_.value(type) * parameters_.threat_order_factor;
        const bool checks_safely = (frame_.threats.checking[type] & ~threatened).has(move.to());
        return quiet_history(move) + escapes(threatened) * stake +
               escapes(attacked()) * parameters_.attack_order_bonus +
               checks_safely * parameters_.check_order_bonus + nears_goal(move) * kGoalOrderBonus;
    }

    /// As `quiet_priority`, for a game with walls or flips.
    [[nodiscard]] int board_game_priority(Move move) const {
        constexpr int kBonusPerCentipawn = 25;
        if (move.kind() != MoveKind::Wall)
            return quiet_priority(move) + kBonusPerCentipawn * std::min(see_.gain(position_, move), 4000);
        return quiet_history(move) + frame_.threats.shielding.has(move.to()) * kGoalOrderBonus +
               frame_.threats.hampering.has(move.to()) * parameters_.check_order_bonus;
    }

    [[nodiscard]] bool nears_goal(Move move) const { return frame_.threats.nears_goal(position_, move); }

    [[nodiscard]] bool wins_at_least(Move move, int threshold) const {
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

    [[nodiscard]] static bool leaves(Move move, Bits squares) {
        return !move.drops() && squares.has(move.from());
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
        return {&history_.quiet(key, leaves(move, attacked()), attacked().has(move.to())),
                &history_.butterfly(position_.side_to_move(), move), (&frame_ - 1)->continuation + key,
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
