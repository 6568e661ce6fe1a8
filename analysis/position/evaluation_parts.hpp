#pragma once

#include <string_view>
#include <vector>

#include "engine/board/game.hpp"
#include "engine/eval/weights.hpp"

namespace fairylab {

struct EvaluationPart {
    std::string_view name;
    int white_score;  ///< in centipawns
};

/// The static evaluation under a player's headings, the largest first. Parts that are zero are left out, but
/// for the material. They add up to it but for their rounding.
std::vector<EvaluationPart> evaluation_parts(const Weights& weights, const Game& game);

/// The heading of a term of the evaluation.
std::string_view heading_of_term(std::string_view term);

}  // namespace fairylab
