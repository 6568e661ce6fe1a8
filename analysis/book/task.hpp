#pragma once

#include "analysis/book/growth.hpp"
#include "jobs/task.hpp"

namespace fairylab {

/// Grows a book in the folder. Its one file of work is the book, and its result holds the main lines.
/// `weights` is only called once it begins.
jobs::Task book_task(const jobs::Store& folder, const BookEffort& effort, std::function<Weights()> weights);

/// What that task does, as a line of a plan's summary.
std::string book_summary(const BookEffort& effort);

Json to_json(const BookEffort& effort);
BookEffort book_effort_from_json(const Json& json);

}  // namespace fairylab
