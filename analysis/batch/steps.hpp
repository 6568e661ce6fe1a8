#pragma once

#include "analysis/batch/job.hpp"

namespace fairylab {

/// A piece of a job that any thread or process can do. Its files are named after all that decides them, so
/// it is done if its result is there, whichever job asked for it.
struct JobStep {
    enum class Kind : std::uint8_t { Values, Book, Improve, CrossCheck, Tune, Play };  // first as in Task

    [[nodiscard]] std::optional<Task> task() const {
        return kind < Kind::Tune ? std::optional(kTasks[index(kind)]) : std::nullopt;
    }

    Kind kind;
    std::size_t entrant;
    std::uint64_t replicate;
    std::uint64_t games;  ///< for a task, roughly; none for a book
    std::uint64_t nodes;  ///< for values, the mean of the budgets

    // Only for a step that plays.
    std::uint64_t part = 0;
    bool swapped = false;
};

/// Steps to be done in order. They need nothing from any other chain.
using Chain = std::vector<JobStep>;

/// Refuses a job with more steps than a folder should hold.
void check_size(const Job& job);

std::vector<JobStep> steps_of(const Job& job, std::size_t entrant);
std::vector<Chain> chains_of(const Job& job);

/// A variant's trades share this many games at each budget.
constexpr std::uint64_t games_for_trades(std::uint64_t games_for_values) {
    return (games_for_values + 5) / 6 * 2;
}

JobStep task_step(const Job& job, std::size_t entrant, Task task);
JobStep tuning_step(const Job& job, std::size_t entrant, std::uint64_t replicate);
std::uint64_t tuning_rounds(const Job& job, const Entrant& entrant);

/// Where an entrant's files are within a job's folder. No text of the user's is in it.
Path folder_of(const Job& job, std::size_t entrant);

/// The same for one replicate's weights, and the steps that play with them.
Path folder_of(const Job& job, const JobStep& step);

/// Unique within that folder. It holds no count of games, so that a step can grow.
std::string name_of(const Job& job, const JobStep& step);

/// The file that is written last, within a job's folder.
Path result_of(const Job& job, const JobStep& step);

std::uint64_t seed_of(const Job& job, const JobStep& step);

}  // namespace fairylab
