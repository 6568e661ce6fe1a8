#pragma once

#include <string_view>

#include "engine/types.hpp"

namespace fairylab {

/// What users call a phase of the game. In the code, "phase" is the share of the non-pawns that is left.
enum class Stage : std::uint8_t { Opening, Middlegame, Ending };
inline constexpr std::array kStages{Stage::Opening, Stage::Middlegame, Stage::Ending};

template <class Value>
using ByStage = EnumArray<Stage, Value, kStages.size()>;

constexpr std::string_view name_of(Stage stage) {
    return std::array{"opening", "middlegame", "ending"}[index(stage)];
}

constexpr Stage stage_at(double phase) {
    return phase >= 2.0 / 3 ? Stage::Opening : phase >= 1.0 / 3 ? Stage::Middlegame : Stage::Ending;
}

}  // namespace fairylab
