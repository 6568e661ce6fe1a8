#pragma once

#include "analysis/book/growth.hpp"
#include "analysis/values/plan.hpp"

namespace fairylab {

/// What each replicate of a job's weights is trained with.
struct TuningEffort {
    std::uint64_t rounds = 0;
    std::uint64_t games = 0;  ///< in each round
    std::uint64_t gate_games = 0;
    std::uint64_t nodes = 0;
};

struct JobEffort {
    TuningEffort tuning;
    std::uint64_t games = 0;  ///< for each variant and budget
};

/// Fixed counts, so that a study gives the same answer on any machine.
struct Effort {
    std::string name;
    std::vector<std::uint64_t> training_games;  ///< for each round of playing and tuning
    std::uint64_t gate_games = 0;               ///< new weights against old, after each round
    std::uint64_t training_nodes = 0;
    ValuesEffort values;
    std::uint64_t balance_games = 0;
    std::uint64_t nodes = 0;
    BookEffort book;
    JobEffort job{};
    int training_seconds = 0;  ///< if set, timed training takes the place of those rounds
    Ladder ladder{};     ///< if set, it takes the place of `nodes` and of the fresh games at that budget
    double minutes = 0;  ///< that it was sized for, if it was

    /// The games of a study at one budget. Fewer are played if they are long.
    [[nodiscard]] std::uint64_t most_games() const;
};

/// One engine at one budget. Refuses any name but `quick`, `standard` and `thorough`.
Effort effort_named(std::string_view name);

/// The effort of that name as the commands `study` and `values` spend it: four engines share a ladder of
/// budgets.
Effort laddered_effort(std::string_view name);

}  // namespace fairylab
