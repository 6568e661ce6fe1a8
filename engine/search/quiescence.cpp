

#include "engine/search/tree.hpp"

namespace fairylab {

/// Plays out the captures, promotions and checks' answers, so that only quiet positions are evaluated.
template <class Bits>
int Tree<Bits>::quiesce(Frame<Bits>& frame, bool is_pv, int plies_in, int alpha, int beta) {
    // On a board full of strong pieces the captures never run out, so past this only recaptures count.
    constexpr int kFreePlies = 6;
    frame.line_length = 0;
    if (out_of_budget()) return 0;
    if (const auto score = score_by_rule(frame)) return *score;
    if (frame.ply >= kMaxPly - 1) return evaluate(frame);

    const Remembered remembered = hash_.probe(position_.key(), frame.ply);
    if (!is_pv && remembered.settles(beta)) return remembered.score;

    const bool in_check = position_.in_check();
    int best_score = frame.ply - kWin;
    int evaluation = kNoScore;
    if (in_check) {
        frame.threats.find(position_, evaluator_.layout());
        frame.raw_evaluation = kNoScore;
    } else {
        // A bare king's stalemate is the one that is common enough to look for.
        const bool bare = !several(position_.of_color(position_.side_to_move()));
        if (bare && perft(position_, 1) == 0) return score_without_moves(frame.ply);
        best_score = evaluation = evaluate(frame, remembered.evaluation);
        if (remembered.settles(evaluation) && !is_decisive(remembered.score)) best_score = remembered.score;
        if (best_score >= beta) {
            if (remembered.evaluation == kNoScore)
                hash_.store(position_.key(), frame.ply, {.evaluation = frame.raw_evaluation});
            return best_score;
        }
        alpha = std::max(alpha, best_score);
    }

    const MoveJudge<Bits> judge = judge_for(frame);
    MovePicker<Bits> picker(position_, frame, judge, remembered.move);
    if (!in_check) picker.skip_all_but_good_noisy();
    Move best_move{};

    while (const Move move = picker.next()) {
        if (!in_check) {
            if (exchange_.is_lesser_promotion(position_, move)) continue;
            if (plies_in >= kFreePlies && move.to() != (&frame - 1)->move.to()) continue;
            const int hope = evaluation + parameters_.quiescence_margin + exchange_.gain(position_, move);
            if (hope <= alpha && !position_.checks_directly(move)) {
                best_score = std::max(best_score, std::min(hope, kLargestEvaluation));
                continue;
            }
        }
        const State before = play(frame, move);
        const int score = -quiesce(*(&frame + 1), is_pv, plies_in + 1, -beta, -alpha);
        position_.take_back(move, before);
        if (stopped_) return 0;

        best_score = std::max(best_score, score);
        if (score > alpha) {
            alpha = score;
            best_move = move;
            if (score >= beta) break;
        }
        if (!is_loss(best_score)) picker.skip_all_but_good_noisy();
    }
    hash_.store(position_.key(), frame.ply,
                {best_move, best_score, 0, best_score >= beta ? Bound::Lower : Bound::Upper,
                 remembered.was_pv, frame.raw_evaluation});
    return best_score;
}

template int Tree<Bitboard64>::quiesce(Frame<Bitboard64>&, bool, int, int, int);
template int Tree<Bitboard128>::quiesce(Frame<Bitboard128>&, bool, int, int, int);

}  // namespace fairylab
