#pragma once

#include "analysis/batch/task_schema.hpp"

/// Phrases and sentences for the answers in results.json.
namespace fairylab {

inline constexpr const char* kPiecesTopic = "Pieces";
inline constexpr const char* kCautionTopic = "Caution";

/// Groups the digits of a count, as in "12,500".
std::string grouped(std::uint64_t count);
/// Joins the items, as in "a, b and c".
std::string in_prose(std::span<const std::string> items);
std::string as_sentence(std::string clause);
/// A change of a share, as in "+2.0 points (+1.0 to +3.0)".
std::string points_text(const Estimate& change);
/// The budget of an answer, as in "2,000 nodes a move".
std::string budget_of(const Json& entry);

/// It begins with a space, or is empty if the games cannot tell.
std::string draws_sentence(const Json& balance);
std::string worths_sentence(const Json& values);
std::string trades_sentences(const Json& values);

/// Whether an entry of an answer's `repairs` is confirmed, and by how much.
std::string repair_verdict(const Json& answer, const Json& repair);

/// The worth, the moves and the power to mate of one of the pieces that `invent` proposes.
std::string invention_sentences(const Json& piece);
std::string invention_evidence(const Json& answer);

/// Adds a statement for each of the answer's warnings.
void add_cautions(const Json& answer, std::vector<Statement>& statements);

}  // namespace fairylab
