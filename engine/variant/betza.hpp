#pragma once

#include <compare>
#include <string_view>
#include <vector>

#include "engine/types.hpp"

namespace fairylab {

/// One direction of travel, as White sees it. Black's is the same turned half a circle.
struct Step {
    static constexpr int kUnlimited = kMaxFiles - 1;

    int files = 0;
    int ranks = 0;
    int range = 1;  ///< 1 for a leap; more for a slide, which any piece blocks

    [[nodiscard]] bool slides() const { return range > 1; }
    bool operator==(const Step&) const = default;
};

/// Sorted and without repeats, so that two spellings of one piece compare equal.
struct Movement {
    std::vector<Step> quiet;
    std::vector<Step> captures;

    bool operator==(const Movement&) const = default;
};

/// Reads Betza notation for leaps and slides. Anything else is refused by name.
Movement parse_betza(std::string_view text);

}  // namespace fairylab
