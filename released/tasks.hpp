#pragma once

// Release 0.1's names for the kinds of task.

#include "analysis/batch/tasks.hpp"

namespace fairylab {

using Task = TaskKind;
inline constexpr std::array kTasks{Task::Values, Task::Book, Task::Improve, Task::CrossCheck};

template <class Value>
using ByTask = ByTaskKind<Value>;

constexpr const char* name_of(Task task) {
    return std::array{"values", "book", "improve", "cross_check"}[index(task)];
}

constexpr const char* results_field(Task task) {
    return std::array{"values", "books", "improvements", "cross_checks"}[index(task)];
}

}  // namespace fairylab
