#pragma once

#include <optional>

#include "engine/board/general_position.hpp"

namespace fairylab {

/// An end by extinction, by a flag or by the count of checks. It comes before all else, and leaves no move.
std::optional<Outcome> sudden_end(const GeneralPosition& position);

/// A plain game has none.
template <class Bits>
constexpr std::optional<Outcome> sudden_end(const Position<Bits>& /*position*/) {
    return std::nullopt;
}

}  // namespace fairylab
