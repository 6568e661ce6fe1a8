#pragma once

#include "analysis/balance/comparison.hpp"
#include "analysis/ladder.hpp"
#include "analysis/values/values.hpp"
#include "jobs/plan.hpp"

namespace fairylab {

/// The games behind a study's verdict, and how to read it from them.
class StudyBalance {
public:
    struct Settings {
        VariantPtr variant;
        std::uint64_t seed;
        std::vector<Rung> rungs;
        std::uint64_t usual_nodes;  ///< the budget whose logs are not named after it
        Rung depth;                 ///< if it has no games, there is no depth and no reference either
        bool swaps_unequal_armies;
        std::vector<std::function<Weights()>> engines;  ///< which share each rung's games
    };

    /// Adds its tasks to the plan. The last plays `longest_games`.
    StudyBalance(Settings settings, const jobs::Store& home, jobs::Plan& plan, const jobs::Selection& needs);

    /// The first engine's log at the highest budget.
    [[nodiscard]] const Path& longest_games() const { return logs_.back().usual.front(); }

    /// At each budget that has games. With the piece values, leads are given in pawns too.
    [[nodiscard]] Comparison read(Monitor& monitor, std::span<const Values> values = {}) const;

private:
    /// Each engine's games at one budget.
    struct Logs {
        std::vector<Path> usual;
        std::vector<Path> swapped;  ///< with the other side moving first; empty if the armies are equal
    };

    std::vector<Path> add_games(const std::string& start, Rung rung, const std::vector<Opening>& starts,
                                const jobs::Store& home, jobs::Plan& plan,
                                const jobs::Selection& needs) const;

    Settings settings_;
    std::vector<Logs> logs_;
    std::optional<jobs::Task> depth_;
};

}  // namespace fairylab
