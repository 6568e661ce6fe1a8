#pragma once

#include "analysis/balance/balance.hpp"

namespace fairylab {

/// What a designer wants less of. Each is a share of the games.
enum class Aim : std::uint8_t {
    Fair,      ///< the distance of White's score from a half
    Decisive,  ///< draws
    Both,      ///< draws, and the wins that one side has beyond the other's
};

constexpr const char* name_of(Aim aim) {
    return std::array{"fair", "decisive", "both"}[index(aim)];
}

Aim aim_named(std::string_view name);

/// Nothing if the games cannot tell, or one side has a forced win.
std::optional<double> shortfall(Aim aim, const Balance& balance);

/// How much less `changed` falls short than `original`, from independent games.
Finding gain(Aim aim, const Balance& original, const Balance& changed);

}  // namespace fairylab
