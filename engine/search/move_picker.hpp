#pragma once

#include <limits>

#include "engine/board/movegen.hpp"
#include "engine/search/move_judge.hpp"

namespace fairylab {

/// Hands out a node's moves, likeliest first. Each stage is generated only when it is reached, since
/// most nodes are cut off early. It uses the frame's lists only after the TT move.
template <class Board>
class MovePicker {
    using Bits = typename Board::Bits;

public:
    MovePicker(const Board& position, Frame<Bits>& frame, const MoveJudge<Board>& judge, Move tt_move)
        : position_(position), frame_(frame), judge_(judge), tt_move_(tt_move) {
        if (tt_move) judge.prefetch(tt_move);
    }

    void skip_quiet_moves() { wants_quiet_ = false; }

    /// Leaves only the noisy moves that do not lose material.
    void skip_all_but_good_noisy() {
        wants_quiet_ = false;
        wants_losing_ = false;
    }

    /// Returns an empty move when there are no more.
    Move next() {
        switch (stage_) {
            case Stage::TTMove:
                stage_ = Stage::ListNoisy;
                if (is_legal(position_, tt_move_) && (wants_quiet_ || position_.is_noisy(tt_move_)))
                    return tt_move_;
                [[fallthrough]];
            case Stage::ListNoisy:
                list<MoveSet::Noisy>();
                stage_ = Stage::GoodNoisy;
                [[fallthrough]];
            case Stage::GoodNoisy:
                while (const Move move = take_best()) {
                    if (judge_.wins_at_least(move, wants_losing_ ? kEvenTrade : 0)) return move;
                    frame_.losing[losing_++] = move;
                }
                stage_ = Stage::ListQuiet;
                if (wants_quiet_ && frame_.killer != tt_move_ && is_legal(position_, frame_.killer) &&
                    !position_.is_noisy(frame_.killer)) {
                    judge_.prefetch(frame_.killer);
                    return killer_ = frame_.killer;
                }
                [[fallthrough]];
            case Stage::ListQuiet:
                if (wants_quiet_) list<MoveSet::Quiet>();
                stage_ = Stage::Quiet;
                [[fallthrough]];
            case Stage::Quiet:
                if (const Move move = wants_quiet_ ? take_best() : Move{}) return move;
                stage_ = Stage::Losing;
                [[fallthrough]];
            case Stage::Losing: break;
        }
        return wants_losing_ && losing_tried_ < losing_ ? frame_.losing[losing_tried_++] : Move{};
    }

private:
    enum class Stage : std::uint8_t { TTMove, ListNoisy, GoodNoisy, ListQuiet, Quiet, Losing };

    static constexpr int kEvenTrade = -50;
    static constexpr int kTaken = std::numeric_limits<int>::min();
    static constexpr int kPlaces = MoveList::kCapacity;

    /// Each ordering score holds the move's index in its low bits, so the best is one vectorised maximum.
    template <MoveSet Set>
    void list() {
        frame_.moves.clear();
        generate<Set>(position_, frame_.moves);
        const bool is_board_game =
            position_.rules().walls.exist() || position_.rules().flipping != Enclosure::None;
        left_ = frame_.moves.size();
        std::fill_n(frame_.order.begin() + left_, kOrderLanes, kTaken);
        for (std::size_t i = 0; i < left_; ++i) {
            const Move move = frame_.moves[i];
            const int priority = Set == MoveSet::Noisy ? judge_.noisy_priority(move)
                                 : is_board_game       ? judge_.board_game_priority(move)
                                                       : judge_.quiet_priority(move);
            frame_.order[i] = priority * kPlaces + static_cast<int>(i);
        }
    }

    Move take_best() {
        // It always scans whole vectors, so that the length of the loop is easy to predict.
        const std::size_t scanned = (frame_.moves.size() + kOrderLanes - 1) / kOrderLanes * kOrderLanes;
        while (left_ > 0) {
            int best = kTaken;
            for (std::size_t i = 0; i < scanned; ++i) best = std::max(best, frame_.order[i]);
            const int place = best & (kPlaces - 1);
            const Move move = frame_.moves[place];
            frame_.order[place] = kTaken;
            --left_;
            if (move != tt_move_ && move != killer_) {
                judge_.prefetch(move);
                return move;
            }
        }
        return Move{};
    }

    const Board& position_;
    Frame<Bits>& frame_;
    const MoveJudge<Board>& judge_;
    Move tt_move_;
    Move killer_{};
    Stage stage_ = Stage::TTMove;
    bool wants_quiet_ = true;
    bool wants_losing_ = true;
    std::size_t left_ = 0;
    std::size_t losing_ = 0;
    std::size_t losing_tried_ = 0;
};

}  // namespace fairylab
