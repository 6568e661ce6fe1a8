#pragma once

#include <mutex>

#include "analysis/values/designer.hpp"
#include "analysis/values/plan.hpp"
#include "jobs/plan.hpp"

namespace fairylab {

/// The settings that decide a calibration, which every question and budget in its folder shares.
jobs::Claim calibration_claim(const ValuesPlan& plan);

/// The games behind one answer about piece values. It calibrates each engine in rounds of imbalance games,
/// freezes their weights and the design, and plays fresh games. Only those that its folder lacks are played.
class ValuesWork : public std::enable_shared_from_this<ValuesWork> {
public:
    using FirstWeights = std::function<std::optional<Weights>(std::uint64_t engine)>;

    /// Refuses a question that no game can answer. The plan's own folder and first weights are not used:
    /// `first_weights` is only called once work begins, as an earlier task may have to make them.
    ValuesWork(ValuesPlan plan, jobs::Store home, FirstWeights first_weights);

    /// Adds a task to calibrate, and one for each engine and method at each budget. A shared_ptr must own
    /// this.
    void add_to(jobs::Plan& job, jobs::Selection needs);

    /// Does whatever those tasks have not.
    Valuation answer(Monitor& monitor);

    /// Writes the answer's files into a folder, under names that tell the question.
    void publish(const Valuation& valuation, const jobs::Store& folder, Monitor& monitor) const;

private:
    struct Calibrated {
        Weights weights;
        Belief belief{weights};
        std::uint64_t games = 0;
        std::uint64_t mean_plies = 0;
    };

    using Visit = std::function<void(const LoggedGame&)>;

    const std::vector<Calibrated>& calibrated(Monitor& monitor);
    void calibrate(Calibrated& state, std::uint64_t engine, std::uint64_t round, Monitor& monitor);
    std::vector<Trial> design(const std::string& step, const Belief& belief, std::span<const PieceType> focus,
                              std::uint64_t games, Monitor& monitor);
    /// A count of games, less in proportion if the first round's were long.
    [[nodiscard]] std::uint64_t scaled(std::uint64_t games, const Calibrated& state) const;
    [[nodiscard]] std::vector<std::uint64_t> budgets() const;
    /// A method's part of the fresh games at a budget, if those of the effort are `usual`.
    [[nodiscard]] std::uint64_t games_for(Method method, std::uint64_t nodes, std::uint64_t usual) const;
    [[nodiscard]] std::uint64_t share_of(std::uint64_t games, Method method) const;
    /// What a method's logs and design are named after, before the budget.
    [[nodiscard]] std::string name_for(Method method) const;
    [[nodiscard]] std::string step_for(Method method, std::uint64_t nodes, std::uint64_t engine = 0) const;
    RunSettings fresh_run(Method method, std::uint64_t nodes, std::uint64_t engine, Monitor& monitor);
    /// Plays one engine's part of a budget's games, or all parts if the plan has a precision.
    void play_fresh(Method method, std::uint64_t nodes, std::uint64_t engine, Monitor& monitor);
    /// Visits every engine's part of these games, and plays any that are missing.
    void read_fresh(Method method, Rung rung, const Visit& visit, Monitor& monitor);
    /// Returns a warning if the games fell short of the plan's precision.
    std::string play_into(ValueEstimator& estimator, Method method, std::uint64_t nodes, Monitor& monitor);
    [[nodiscard]] ValueEstimator new_estimator() const;
    Valuation answer_by_budget(Monitor& monitor);
    Valuation answer_by_ladder(Monitor& monitor);
    [[nodiscard]] jobs::Task calibration_task();
    [[nodiscard]] std::vector<jobs::Task> fresh_tasks(Method method, std::uint64_t nodes);

    ValuesPlan plan_;
    jobs::Store home_;
    FirstWeights first_weights_;
    std::vector<Opening> guest_arrays_;
    bool can_experiment_;
    std::mutex mutex_;  ///< guards the rest
    Designer designer_;
    std::vector<Calibrated> calibrated_;  ///< for each engine, or empty before the first use
};

}  // namespace fairylab
