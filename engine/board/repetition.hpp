#pragma once

#include <span>

#include "engine/board/outcome.hpp"

namespace fairylab {

/// The outcome of a repetition. `checks` says of each position, from the first occurrence to this one,
/// whether its side to move was in check.
inline Outcome outcome_of_repetition(const Rules& rules, Color to_move,
                                     std::span<const std::uint8_t> checks) {
    if (rules.repetition.perpetual_check_loses) {
        std::array always_checked{true, true};
        for (std::size_t ply = 0; ply < checks.size(); ++ply) always_checked[ply % 2] &= checks[ply] != 0;
        if (always_checked[0] && always_checked[1]) return {Result::Draw, Ending::Repetition};
        if (always_checked[0] || always_checked[1])
            return {win_for(always_checked[0] ? to_move : !to_move), Ending::PerpetualCheck};
    }
    return {result_of(rules.repetition.fate, rules.repetition.fate_is_whites ? Color::White : to_move),
            Ending::Repetition};
}

}  // namespace fairylab
