#pragma once

#include "analysis/endings/solved_endings.hpp"

namespace fairylab {

inline constexpr std::uint64_t kNoBudget = std::numeric_limits<std::uint64_t>::max();

/// Every piece against a bare king, and then every pair of those that seldom win alone. Without kings, it is
/// each piece against each. What does not fit in the `budget` of entries is listed as `unsolved`.
Json survey_endings(SolvedEndings& solved, std::uint64_t budget = kNoBudget);

/// Whether a white piece of this type wins most positions against a bare king. Empty if the game has no king
/// to leave bare, or the ending is too large to solve unasked.
std::optional<bool> beats_bare_king(SolvedEndings& solved, PieceType type);

/// The same fields for the material that is asked for, but no summary.
Json answer_endings(SolvedEndings& solved, std::span<const Material> asked);

/// All material of up to so many men, with the stronger side as White. Refuses any that does not fit in
/// memory.
std::vector<Material> material_of_up_to(const SolvedEndings& solved, int men);

/// With the colours swapped, if that is the same ending and Black has the more valuable men.
Material with_stronger_side_first(const EndingRules& endings, const Material& material);

}  // namespace fairylab
