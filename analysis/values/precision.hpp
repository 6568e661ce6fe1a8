#pragma once

#include "analysis/values/values.hpp"

namespace fairylab {

/// The largest acceptable half-width of an interval.
struct Precision {
    /// Reads a number of pawns, or a percentage of the strongest orthodox piece.
    static Precision parse(const Rules& rules, std::string_view text);

    double half_width = 0;
    Unit unit = Unit::Pawn;
};

/// Decides, from the widths of one method's intervals, how far to play on. It looks seldom, since each look
/// is a chance to stop on an interval that is narrow by luck.
class StoppingRule {
public:
    /// It judges the trades, or without any the pieces in `focus`, or all pieces if that is empty.
    StoppingRule(Precision precision, Method method, std::span<const PieceType> focus,
                 std::uint64_t most_games)
        : precision_(precision), method_(method), focus_(focus), most_games_(most_games) {}

    /// The even number of games at which to look next. Empty if this look is the last.
    std::optional<std::uint64_t> next_look(const Values& values);

    /// How the last look fell short; empty if it did not.
    [[nodiscard]] const std::string& shortfall() const { return shortfall_; }

private:
    [[nodiscard]] std::vector<Finding> judged(const Values& values) const;

    Precision precision_;
    Method method_;
    std::span<const PieceType> focus_;
    std::uint64_t most_games_;
    std::map<std::uint64_t, double> widths_;  ///< by the games of each look
    std::string shortfall_;
};

}  // namespace fairylab
