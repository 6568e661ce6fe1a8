#pragma once

#include "analysis/batch/task_schema.hpp"
#include "engine/endings/ending_rules.hpp"

/// Solved endings in an inventor's words.
namespace fairylab {

/// A counted share, as in "77%" or "99.5%". Only all is "100%", and only none is "0%".
std::string exact_share_text(double share);

/// Names the men beyond the bare armies, as in "Bishop and Knight" or "Queen against Rook".
std::string pieces_words(const EndingRules& endings, const Material& material);

/// How a win comes about, if `strict_share` of the positions are won by `ending`, and `share` with stalemate
/// too.
std::string mixed_way_words(std::string_view ending, double strict_share, double share);

/// What the move limit spoils of an entry of `endings`, as a clause; empty if it spoils nothing.
std::string spoilt_words(const Json& ending);

/// What the tables leave out of this game's rules, as sentences.
std::vector<std::string> table_notes(const Rules& rules);

/// The findings in a survey of endings.
std::vector<Statement> ending_statements(const Json& survey);

}  // namespace fairylab
