#pragma once

#include <optional>

#include "engine/board/general_position.hpp"

namespace fairylab {

/// An end by extinction, by reaching the flag or by counted checks. It takes precedence over all others.
std::optional<Outcome> sudden_end(const GeneralPosition& position);

/// A plain game never ends in those ways.
template <class Bits>
constexpr std::optional<Outcome> sudden_end(const Position<Bits>& /*position*/) {
    return std::nullopt;
}

}  // namespace fairylab
