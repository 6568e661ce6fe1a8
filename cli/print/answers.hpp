#pragma once

#include "analysis/batch/results.hpp"
#include "analysis/values/values.hpp"
#include "tuner/training/training.hpp"

/// The answers that more than one command prints.
namespace fairylab::cli {

/// The values to quote, from the JSON of an answer.
std::string quoted_values_text(const Json& values);

/// Those values, or the trades if any were asked for. The details are both methods in every unit.
std::string values_text(const Valuation& valuation, bool with_details);

/// The verdict at the highest budget of a single variant, with its faults and warnings.
std::string verdict_text(const Comparison& comparison);

/// Every measure of each variant and budget, and then the differences.
std::string balance_text(const Comparison& comparison);

/// A row for each variant and budget, for comparisons too large for that.
std::string comparison_table_text(const Comparison& comparison);

/// What follows either: the piece values, the books, the failures and the warnings.
std::string job_notes_text(const JobResults& results);

/// The answer of a search for repairs, from its JSON. The details are the rejected candidates.
std::string repairs_text(const Json& answer, bool with_details);

/// How much stronger the engine became.
std::string gain_text(const Training& training);

/// Elo against time, as a table with bars.
std::string curve_text(const Course& course);

/// An answer of `endings` with a row for each set of material, or with its counts and longest wins.
std::string endings_list_text(const Json& answer);
std::string endings_in_full_text(const Json& answer);
std::string solved_position_text(const Json& answer);
/// Only the sentences of a survey.
std::string endings_findings_text(const Json& survey);

std::string book_heading(const Book& book);
/// The best line from the array, or nothing if the book has none.
std::string main_line_text(const Book& book);
std::string main_lines_text(const Book& book, const Game& game, std::size_t count);

/// The heading and the main lines, and then the choices in the game's position.
std::string book_text(const Book& book, const Game& game, std::size_t lines);

}  // namespace fairylab::cli
