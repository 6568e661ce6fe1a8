#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "stats/estimate.hpp"

namespace fairylab {

/// What more search does to an answer.
enum class Trend : std::uint8_t { Settled, Rising, Falling, Unclear };

constexpr std::string_view name_of(Trend trend) {
    return std::array{"settled", "rising", "falling", "unclear"}[static_cast<std::size_t>(trend)];
}

/// The same for a player.
constexpr std::string_view trend_words(std::string_view name) {
    return name == name_of(Trend::Unclear) ? "can't tell" : name;
}

/// An answer has settled if the whole interval of its change is within `slight`, however clear that change
/// is.
inline Trend trend_of(const Finding& change, double slight, bool is_clear) {
    if (!change.estimate) return Trend::Unclear;
    const auto [value, low, high] = *change.estimate;
    if (std::max(high, -low) <= slight) return Trend::Settled;
    return !is_clear ? Trend::Unclear : value > 0 ? Trend::Rising : Trend::Falling;
}

}  // namespace fairylab
