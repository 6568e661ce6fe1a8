#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/board/game.hpp"

namespace fairylab {

/// A line that begins with a position, as FEN or as EPD.
struct PositionLine {
    explicit PositionLine(std::string_view line);

    /// White's score, from 0 to 1. Refuses a line that gives none. It may be written as `c9 "1-0";`,
    /// `[0.5]`, `| 35 | 1.0`, or bare after the position.
    [[nodiscard]] double result() const;

    std::string fen;  ///< not yet validated
    std::string_view rest;
    bool has_counters = false;
};

/// A line of a list of positions, tidied for PositionLine. Nothing for a blank line or a comment.
std::optional<std::string> position_line(std::string_view line);

/// Reads "1-0", "0-1" or "1/2-1/2" as White's score.
std::optional<double> score_of_result(std::string_view text);

/// The start of an EPD line: the position, with its counters as operations.
std::string epd_fields(const Game& game);

/// The `ce` operation. EPD counts a win down from 32767.
std::string epd_score(int score);

}  // namespace fairylab
