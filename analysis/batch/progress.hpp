#pragma once

#include "analysis/batch/folder.hpp"

namespace fairylab {

struct Progress {
    enum class State : std::uint8_t { Waiting, Begun, Failed, Done };

    void add(const Progress& other);

    /// Failed only if no more can be done without trying a failed step again.
    [[nodiscard]] State state() const;

    std::uint64_t steps = 0;
    std::uint64_t steps_done = 0;
    std::uint64_t steps_blocked = 0;  ///< that failed, or follow one in their chain that did
    std::uint64_t games = 0;
    std::uint64_t games_stored = 0;
    double nodes_a_ply_left = 0;  ///< summed over the missing games
    std::optional<std::string> failure{};
};

constexpr const char* name_of(Progress::State state) {
    return std::array{"waiting", "begun", "failed", "done"}[index(state)];
}

/// Of these chains, for each entrant of the job.
std::vector<Progress> progress_of(const Job& job, std::span<const Chain> chains, const JobFolder& folder);

Progress total_of(std::span<const Progress> entrants);

/// A rough guess at the processor time that is still needed, from a few short games that are not kept.
double seconds_left(const Job& job, std::span<const Progress> entrants, const Monitor& monitor);

Json to_json(const Job& job, std::span<const Progress> entrants);

}  // namespace fairylab
