#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/board/outcome.hpp"
#include "selfplay/openings/stage.hpp"
#include "support/json_fwd.hpp"

namespace fairylab {

struct Ply {
    std::string fen;           ///< empty in a compact game, until it is replayed
    std::string move;          ///< UCI text
    std::optional<int> score;  ///< for the side to move; empty for a move of the opening
};

/// A game as the log holds it.
struct GameRecord {
    std::uint64_t index = 0;
    std::uint64_t pair = 0;  ///< the same for games that share an opening
    int white = 0;           ///< which of the run's players had White
    Result result = Result::Draw;
    std::string termination;
    std::string forfeit_cause;  ///< why the loser's engine failed, if it did
    std::string start_fen;
    std::optional<Stage> stage;  ///< the start's stage, if its armies differ by design
    /// What adjudication would have said of a game that was played out instead.
    std::optional<Result> overruled_call;
    std::vector<Ply> plies;

    [[nodiscard]] bool adjudicated() const { return termination.starts_with("adjudicated"); }

    [[nodiscard]] bool forfeited() const { return !forfeit_cause.empty(); }

    /// A hash that is equal for games with the same start and moves.
    [[nodiscard]] std::uint64_t moves_hash() const;

    /// Returns 0 for a loss, 1 for a draw and 2 for a win.
    [[nodiscard]] int half_points_of_first_player() const {
        return half_points(result, white == 0 ? Color::White : Color::Black);
    }
};

/// The record as one line of JSON, with its newline. It is compact if the plies have no positions.
std::string to_line(const GameRecord& game);

GameRecord game_from_json(const Json& json);

}  // namespace fairylab
