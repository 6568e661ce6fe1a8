#pragma once

#include <optional>
#include <vector>

#include "engine/board/dead_position.hpp"
#include "engine/board/repetition.hpp"
#include "engine/board/sudden_end.hpp"
#include "engine/eval/evaluator.hpp"
#include "engine/search/budget.hpp"
#include "engine/search/hash_table.hpp"
#include "engine/search/move_picker.hpp"

namespace fairylab {

/// A move at the root, and what the search has found out about it.
struct RootMove {
    Move move;
    int bonus = 0;      ///< the random bonus of SearchRequest::noise
    SearchLine line{};  ///< its score includes the bonus
    std::uint64_t nodes = 0;
};

/// What a node is expected to do: find the best line, fail high, or fail low.
enum class NodeKind : std::uint8_t { Pv, Cut, All };

/// The alpha-beta search, on one kind of board. It keeps its TT and histories from one search to the next.
template <class Board>
class Tree {
    using Bits = typename Board::Bits;

public:
    Tree(const typename Board::Compiled& tables, const Weights& weights, std::size_t hash_bytes,
         const SearchParameters& parameters);

    void clear();
    void set_root(const Game& game, const Budget& budget);

    /// Searches `moves`, of which the first is the likeliest. Each move that beats alpha gets its line
    /// and goes to the front. The score means nothing if the search has `stopped`.
    int search_root(std::span<RootMove> moves, int depth, int alpha, int beta);

    /// The same with no pruning, for a win within so many moves and nothing else.
    void prove_win(std::span<RootMove> moves, int most_moves);

    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
    [[nodiscard]] bool stopped() const { return stopped_; }
    [[nodiscard]] const Budget& budget() const { return budget_; }

private:
    using State = typename Board::State;
    static constexpr int kFramesBeforeRoot = 2;
    static constexpr int kPlyFraction = 1024;

    /// What the steps of one node's search share.
    struct Node {
        Frame<Bits>& frame;
        NodeKind kind;
        int depth;
        int alpha;
        int beta;
        TTEntry tt_entry{};
        int estimate = kNoScore;  ///< the evaluation, or the TT score where its bound improves on that
        bool improving = false;
        int moves_seen = 0;
        int best_score = -kInfinity;
        Move best_move{};

        [[nodiscard]] bool is_pv() const { return kind == NodeKind::Pv; }
        [[nodiscard]] Frame<Bits>& next() const { return *(&frame + 1); }
    };

    // alpha_beta.cpp
    int search(Frame<Bits>& frame, NodeKind kind, int depth, int alpha, int beta);
    void evaluate_node(Node& node);
    void review_last_move(Node& node);
    std::optional<int> prune_node(Node& node);
    std::optional<int> try_null_move(Node& node);
    int search_moves(Node& node);
    bool prune_move(const Node& node, const MoveJudge<Board>& judge, MovePicker<Board>& picker, Move move,
                    int history) const;
    int singular_extension(Node& node, std::optional<int>& cutoff);
    [[nodiscard]] bool deserves_check_extension(const Node& node, Move move) const;
    int search_move(const Node& node, Move move, int history, int extension);
    [[nodiscard]] int late_move_reduction(const Node& node, Move move, int history) const;
    void store_result(const Node& node, int first_alpha);

    // quiescence.cpp
    int quiesce(Frame<Bits>& frame, bool is_pv, int plies_in, int alpha, int beta);
    int quiesce_moves(Node& node);

    MoveJudge<Board> judge_for(const Frame<Bits>& frame) {
        return {position_, frame, history_, see_, tt_, parameters_};
    }

    [[nodiscard]] bool out_of_budget() { return stopped_ = stopped_ || budget_.spent(nodes_); }

    State play(Frame<Bits>& frame, Move move) {
        frame.move = move;
        frame.continuation = history_.continuation_of(history_.piece_to(position_.mover(move), move.to()));
        const State before = position_.play(move);
        evaluator_.prefetch(position_);
        history_.prefetch_correction(position_);
        ++nodes_;
        record_position(frame, std::min(frame.reversible_plies + 1, position_.repeatable_plies()));
        return before;
    }
    void record_position(Frame<Bits>& from, int reversible_plies) {
        (&from + 1)->reversible_plies = reversible_plies;
        keys_[root_index_ + from.ply + 1] = position_.key();
        if constexpr (Board::kGeneral) checks_[root_index_ + from.ply + 1] = position_.in_check();
    }

    /// The corrected evaluation. It leaves the raw one in the frame, for the TT.
    int evaluate(Frame<Bits>& frame, int tt_evaluation = kNoScore) {
        int score = frame.raw_evaluation =
            tt_evaluation != kNoScore
                ? tt_evaluation
                : std::clamp(evaluator_.evaluate(position_), -kLargestEvaluation, kLargestEvaluation);
        // The score is scaled down as the halfmove clock rises, to a half at the move limit.
        score -= static_cast<int>(std::int64_t{score} *
                                      std::min(position_.state().halfmove_clock, ply_limit_) * clock_scale_ >>
                                  24);
        score += history_.correction(position_) * parameters_.correction_weight / HistoryEntry::kLimit;
        return std::clamp(score, -kLargestEvaluation, kLargestEvaluation);
    }

    [[nodiscard]] int score_of(Outcome outcome, int ply) const {
        return (half_points(outcome.result, position_.side_to_move()) - 1) * (kWin - ply);
    }
    [[nodiscard]] int score_without_moves(int ply) const {
        return score_of(position_.outcome_without_moves(), ply);
    }

    /// The score, if a rule ends the game here.
    [[nodiscard]] std::optional<int> score_by_rule(const Frame<Bits>& frame) {
        if (const auto outcome = sudden_end(position_)) return score_of(*outcome, frame.ply);
        if (position_.state().halfmove_clock >= ply_limit_) {
            return perft(position_, 1) == 0 ? score_without_moves(frame.ply) : 0;
        }
        if (const auto score = score_by_repetition(frame)) return score;
        if (position_.state().halfmove_clock == 0 && is_dead(position_)) return 0;
        return std::nullopt;
    }

    /// The score, if the game is over or can be won at once by something other than mate.
    [[nodiscard]] std::optional<int> settled_score(Frame<Bits>& frame) {
        if (const auto score = score_by_rule(frame)) return score;
        const Move win = sudden_win(position_);
        if (!win) return std::nullopt;
        frame.pv[0] = win;
        frame.pv_length = 1;
        return kWin - frame.ply - 1;
    }

    /// A single repetition inside the tree counts as a draw, as it could be repeated again. One that would
    /// win or lose must reach the full count, as the loser will deviate.
    [[nodiscard]] std::optional<int> score_by_repetition(const Frame<Bits>& frame) const {
        if (rules().repetition_limit == 0) return std::nullopt;
        int seen = 1;
        for (int back = 4; back <= frame.reversible_plies; back += 2) {
            const int earlier = root_index_ + frame.ply - back;
            if (keys_[earlier] != position_.key()) continue;
            int score = 0;
            if constexpr (Board::kGeneral) {
                const auto checks = std::span(checks_).subspan(earlier, back + 1);
                score = score_of(outcome_of_repetition(rules(), position_.side_to_move(), checks), frame.ply);
            }
            if (++seen >= rules().repetition_limit || (back < frame.ply && score == 0)) return score;
        }
        return std::nullopt;
    }

    /// Zugzwang is common with few non-pawns, and in games that are won by running out of moves or pieces.
    [[nodiscard]] bool may_be_zugzwang() const {
        const Color us = position_.side_to_move();
        if (Board::kGeneral &&
            (rules().must_capture || (!position_.has_king(us) && rules().stalemate != GameValue::Draw)))
            return true;
        return !several(position_.non_pawns(us));
    }

    [[nodiscard]] const Rules& rules() const { return position_.tables().rules; }

    SearchParameters parameters_;
    Evaluator<Board> evaluator_;
    Exchange<Bits> see_;
    History<Bits> history_;
    HashTable tt_;
    std::array<std::array<int, 64>, 64> lmr_table_{};  ///< the base LMR, by depth and moves seen
    int ply_limit_;
    int clock_scale_;

    Board position_;
    std::vector<Frame<Bits>> frames_;
    std::vector<std::uint64_t> keys_;   ///< the game's keys, then the current line's
    std::vector<std::uint8_t> checks_;  ///< parallel to `keys_`; only the general board uses it
    int root_index_ = 0;
    int root_depth_ = 0;
    Budget budget_;
    std::uint64_t nodes_ = 0;
    bool stopped_ = false;
    bool proving_ = false;
};

}  // namespace fairylab
