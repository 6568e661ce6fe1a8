#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/variant/rules.hpp"

namespace fairylab {

/// Its value is White's score in half points.
enum class Result : std::uint8_t { BlackWins, Draw, WhiteWins };

constexpr Result win_for(Color color) {
    return color == Color::White ? Result::WhiteWins : Result::BlackWins;
}
constexpr int half_points(Result result, Color color) {
    return color == Color::White ? index(result) : 2 - index(result);
}
constexpr double white_score(Result result) {
    return index(result) / 2.0;
}
constexpr std::string_view name_of(Result result) {
    return std::array{"0-1", "1/2-1/2", "1-0"}[index(result)];
}

/// The result of a game whose value for `color` is `value`.
constexpr Result result_of(GameValue value, Color color) {
    return value == GameValue::Draw ? Result::Draw : win_for(value == GameValue::Win ? color : !color);
}

enum class Ending : std::uint8_t {
    Checkmate,
    Stalemate,
    Repetition,
    MoveLimit,
    InsufficientMaterial,
    PerpetualCheck,
    DropMate,
    Extinction,
    Flag,
    Checks
};
inline constexpr std::array kEndings{Ending::Checkmate,
                                     Ending::Stalemate,
                                     Ending::Repetition,
                                     Ending::MoveLimit,
                                     Ending::InsufficientMaterial,
                                     Ending::PerpetualCheck,
                                     Ending::DropMate,
                                     Ending::Extinction,
                                     Ending::Flag,
                                     Ending::Checks};

/// The name that game logs use.
constexpr std::string_view name_of(Ending ending) {
    return std::array{
        "checkmate",       "stalemate",      "repetition", "move-limit", "insufficient-material",
        "perpetual-check", "pawn-drop-mate", "extinction", "flag",       "check-count"}[index(ending)];
}

/// A log's termination in a player's words, to follow "by".
inline std::string ending_words(std::string_view termination) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kWords{
        {{"flag", "reaching the goal"},
         {"check-count", "the count of checks"},
         {"move-limit", "the move limit"},
         {"pawn-drop-mate", "a forbidden pawn-drop mate"},
         {"adjudicated-win", "an adjudicated win"},
         {"adjudicated-draw", "an adjudicated draw"},
         {"adjudicated-length", "sheer length"},
         {"adjudicated-crash", "a crash"},
         {"adjudicated-time", "time"},
         {"adjudicated-illegal-move", "an illegal move"}}};
    for (const auto& [name, words] : kWords) {
        if (name == termination) return std::string(words);
    }
    std::string words(termination);
    std::ranges::replace(words, '-', ' ');
    return words;
}

/// The option that decides this ending, or "" if none does.
constexpr std::string_view option_of(Ending ending) {
    return std::array{"checkmateValue",
                      "stalemateValue",
                      "nFoldRule",
                      "nMoveRule",
                      "",
                      "perpetualCheckIllegal",
                      "shogiPawnDropMateIllegal",
                      "extinctionValue",
                      "flagRegion",
                      "checkCounting"}[index(ending)];
}

struct Outcome {
    Result result;
    Ending ending;

    bool operator==(const Outcome&) const = default;
};

}  // namespace fairylab
