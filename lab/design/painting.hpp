#pragma once

#include <string>
#include <string_view>

#include "engine/variant/step.hpp"

namespace fairylab::lab {

/// One click on the diagram of a piece's moves.
struct Stroke {
    enum class Brush : std::uint8_t { Leap, Slide, ShortSlide, LameLeap, Hop, Erase };
    enum class Symmetry : std::uint8_t { All, LeftAndRight, None };

    int files = 0;  ///< from the piece to the square
    int ranks = 0;
    Brush brush = Brush::Leap;
    Symmetry symmetry = Symmetry::All;
    bool moves = true;
    bool captures = true;
};

/// The Betza after the stroke, which takes its moves away if the piece has them all. Moves that no brush
/// paints, such as those in several legs, stay as they were written.
std::string painted(std::string_view betza, const Stroke& stroke);

}  // namespace fairylab::lab
