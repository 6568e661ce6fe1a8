#pragma once

#include "analysis/balance/aim.hpp"
#include "analysis/batch/results.hpp"
#include "analysis/improve/candidates.hpp"

namespace fairylab {

struct ImprovementPlan {
    VariantPtr variant;
    Aim aim;
    std::vector<Candidate> candidates;
    Job settings;  ///< of the confirmation, with one budget and no entrants
    Path folder;
    bool allow_other_engine = false;
};

/// How a candidate stood when it left the race. These figures chose the winner, so they are no findings.
struct Placing {
    std::size_t candidate;
    std::uint64_t games = 0;
    std::optional<double> shortfall{};
    double white_score = 0;
    double draw_rate = 0;
    std::string trouble{};  ///< why there is no shortfall

    /// Clearly so. Giving one side the game ends the draws too, but is no repair.
    bool is_unfair = false;
};

struct Improvement {
    std::vector<Placing> placings;  ///< the winner first
    Job confirming_job;
    JobResults confirmation;  ///< the original and then the winner, on fresh weights and games
    Finding gain;
    std::string section;  ///< the winner's, for variants.ini

    [[nodiscard]] bool is_confirmed() const { return gain.estimate && gain.estimate->low > 0; }
};

/// Each round keeps the best third of the candidates, and gives them three times the games.
Improvement improve(const ImprovementPlan& plan, Monitor& monitor);

Json to_json(const ImprovementPlan& plan, const Improvement& improvement);

}  // namespace fairylab
