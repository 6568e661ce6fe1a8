#pragma once

#include "analysis/balance/aim.hpp"
#include "analysis/batch/results.hpp"
#include "analysis/improve/candidates.hpp"

namespace fairylab {

struct ImprovementPlan {
    VariantPtr variant;
    Aim aim;
    std::vector<Candidate> candidates;
    Job settings;  ///< of the confirmation, with no entrants; the race is at its lowest budget
    Path folder;
    bool allow_other_engine = false;
    int moves = 0;  ///< the length that is wanted, if that is the aim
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

/// How a contender stands at its first budget. The `candidate` is left to the caller.
Placing placing_of(const Target& target, const Comparison& comparison, std::size_t contender);

/// Fails a race that has no winner, with each candidate's reason.
[[noreturn]] void fail_the_race(std::span<const Candidate> candidates, std::span<const Placing> placings);

void fail_on_first_casualty(const JobResults& results);

struct Improvement {
    std::vector<Placing> placings;  ///< the winner first
    Job confirming_job;
    JobResults confirmation;  ///< the original and then the winner, on fresh weights and games
    Finding gain;
    std::string section;  ///< the winner's, for variants.ini

    [[nodiscard]] bool is_confirmed() const { return gain.estimate && gain.estimate->low > 0; }
};

/// A race as a series of jobs, each of which follows from the results of the one before. The last confirms
/// the winner.
class Race {
public:
    /// Refuses a plan with no candidates.
    explicit Race(ImprovementPlan plan);

    static std::uint64_t confirming_seed(const Job& settings);

    /// For each round, its runners, and the games that each has by its end.
    [[nodiscard]] const std::vector<std::pair<std::size_t, std::uint64_t>>& rounds() const { return rounds_; }
    [[nodiscard]] bool is_decided() const { return rounds_run_ == rounds_.size(); }
    [[nodiscard]] const std::vector<Placing>& placings() const { return placings_; }
    [[nodiscard]] Job next_job() const;
    /// Takes the results of a round's job, and sorts its runners.
    void place(const JobResults& results);
    /// Judges the winner by the results of the last job.
    [[nodiscard]] Improvement conclude(JobResults results) const;

private:
    [[nodiscard]] Target target() const { return {plan_.aim, plan_.moves}; }
    [[nodiscard]] IniSection winning_section() const;

    ImprovementPlan plan_;
    std::vector<std::pair<std::size_t, std::uint64_t>> rounds_;
    std::vector<Placing> placings_;
    std::size_t rounds_run_ = 0;
};

/// Each round keeps the best third of the candidates, and gives them three times the games.
Improvement improve(const ImprovementPlan& plan, Monitor& monitor);

Json to_json(const ImprovementPlan& plan, const Improvement& improvement);

}  // namespace fairylab
