#pragma once

#include "analysis/batch/task_schema.hpp"

/// The kinds of task that a job file can ask for. Each is one file of this folder.
namespace fairylab {

const TaskSchema& values_schema();
const TaskSchema& book_schema();
const TaskSchema& improve_schema();
const TaskSchema& cross_check_schema();
const TaskSchema& endings_schema();

/// A variant's trades share this many games at each budget.
constexpr std::uint64_t games_for_trades(std::uint64_t games_for_values) {
    return (games_for_values + 5) / 6 * 2;
}

// The cross-check asks for piece values as the values task does.

/// Roughly the games that `values_at` plays, if it is asked for so many fresh ones.
std::uint64_t games_of_values(const Site& site, const ValuesEffort& effort, std::uint64_t fresh_games);
/// Values the pieces in the folder `name`, and answers the entrant's trades. The site gives the plan its
/// variant and its seed.
Json values_at(const Site& site, const std::string& name, ValuesPlan plan, Monitor& monitor);
/// Where that answer goes, for a question that also has the entrant's trades.
Path answer_file(const Site& site, const std::string& name, Json question);

}  // namespace fairylab
