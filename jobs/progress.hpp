#pragma once

#include "jobs/plan.hpp"

namespace fairylab::jobs {

/// How far some tasks are.
struct Progress {
    enum class State : std::uint8_t { Waiting, Begun, Failed, Done };

    void add(const Progress& other);
    /// It has failed only if no more can be done without trying a failed task again.
    [[nodiscard]] State state() const;

    std::uint64_t steps = 0;
    std::uint64_t steps_done = 0;
    std::uint64_t steps_blocked = 0;  ///< that failed, or need one that did
    std::uint64_t games = 0;
    std::uint64_t games_stored = 0;
    double nodes_a_ply_left = 0;  ///< the cost of what is missing: its games times their budgets
    std::optional<std::string> failure{};
};

constexpr const char* name_of(Progress::State state) {
    return std::array{"waiting", "begun", "failed", "done"}[index(state)];
}

/// A book takes about as long for so many positions as one game does at the same budget.
inline constexpr double kPositionsAGame = 50;

Progress progress_of(const Task& task);

/// Of the chosen tasks, for each of the plan's subjects.
std::vector<Progress> progress_of(const Plan& plan, const Selection& chosen);
Progress total_of(std::span<const Progress> subjects);

/// A rough guess at the processor time that is still needed, from a few short games that are not kept.
double seconds_left(const Plan& plan, std::span<const Progress> subjects, const Monitor& monitor);

Json to_json(const Plan& plan, std::span<const Progress> subjects);

}  // namespace fairylab::jobs
