#pragma once

#include "analysis/position/analyst.hpp"
#include "selfplay/formats/pgn_reader.hpp"

namespace fairylab {

/// By how much of the game's point a move gives away: 8%, 16% or 30%. From a level position, that is about
/// two thirds of a pawn, one and a third, or nearly three.
enum class Mistake : std::uint8_t { None, Inaccuracy, Mistake, Blunder };

/// A move beside the best one. Both scores are the mover's, from searches of one depth.
struct JudgedMove {
    [[nodiscard]] Mistake mistake() const;

    SearchLine played;
    SearchLine best;
};

/// `nodes` limits each of its two searches.
JudgedMove judge_move(const Analyst& analyst, const Game& before, Move move, std::uint64_t nodes);

Json to_json(const Game& before, const JudgedMove& judged);

/// The game with a score after each move, and a mark and a better line after each mistake.
std::string marked_pgn(const PgnGame& pgn, std::span<const JudgedMove> moves);

}  // namespace fairylab
