#include "analysis/batch/step_work.hpp"

#include "analysis/balance/from_logs.hpp"
#include "analysis/book/lines.hpp"
#include "analysis/improve/race.hpp"
#include "analysis/values/exports.hpp"
#include "analysis/values/job.hpp"
#include "engine/eval/default_weights.hpp"
#include "engine/eval/weights_file.hpp"
#include "support/json.hpp"
#include "tuner/training/trainer.hpp"

namespace fairylab {
namespace {

/// Whether engines may be mixed was settled for the whole folder before any step began.
constexpr bool kAnyEngine = true;

/// A player that its SPEC does not name goes by its program.
std::string short_name(const PlayerSpec& player, const std::string& spec) {
    if (player.name != spec) return player.name;
    const auto* outside = std::get_if<OutsideEngine>(&player.engine);
    return outside != nullptr ? Path(outside->command).filename().string() : "fairylab";
}

class StepWork {
public:
    StepWork(const Job& job, const JobStep& step, const JobFolder& folder, Monitor& monitor)
        : job_(job),
          step_(step),
          folder_(folder),
          monitor_(monitor),
          entrant_(job.entrants[step.entrant]),
          variant_(entrant_.variant()) {}

    /// Each of these returns the text of the result.
    std::string tune() {
        const TuningEffort& effort = job_.tuning;
        const std::uint64_t seed = seed_of(job_, step_);
        const Json settings =
            WorkFolder::settings_of(*variant_, {{"seed", seed}, {"counts", to_json(effort)}});
        const WorkFolder work(folder_.work_of(job_, step_), settings, monitor_);
        std::vector<Round> rounds(tuning_rounds(job_, entrant_));
        Trainer trainer({.variant = variant_,
                         .first_weights = std::nullopt,
                         .seed = seed,
                         .nodes = effort.nodes,
                         .gate_games = effort.gate_games,
                         .allow_other_engine = kAnyEngine},
                        work, 2 * rounds.size(), monitor_);
        for (Round& round : rounds) round = trainer.train(effort.games);
        return weights_file_text(trainer.weights(), {{"job", settings}, {"rounds", to_json(rounds)}});
    }

    std::string play() {
        RunSettings settings(Purpose::Balance, variant_, {builtin_player("builtin", weights())});
        settings.seed = seed_of(job_, step_);
        settings.pace.nodes = step_.nodes;
        if (step_.swapped) settings.openings.starts = {{entrant_.swapped_start.value()}};
        if (!entrant_.openings.empty()) {
            constexpr int kPliesAfterOpening = 4;  // so that an opening that is drawn twice gives two games
            settings.openings.starts = entrant_.openings;
            settings.openings.draws_starts = true;
            settings.openings.plies = kPliesAfterOpening;
        }
        std::vector<GameFacts> facts;
        play_run(settings, {step_.games, LogTarget{folder_.work_of(job_, step_), kAnyEngine}}, monitor_,
                 [&](const GameRecord& game) { facts.push_back(facts_of(variant_, game)); });
        return facts_file_text(facts);
    }

    std::string value_pieces() {
        return pretty_text(values_and_trades(values_plan(job_.nodes_for_values())));
    }

    std::string race_changes() {
        const auto& [aim, nodes, games] = job_.improve.value();
        Job settings = job_.settings_only();
        settings.nodes.assign(1, nodes);
        settings.games = games;
        settings.seed = seed_of(job_, step_);

        const ImprovementPlan plan{variant_,
                                   aim,
                                   usual_candidates(*variant_, aim != Aim::Decisive),
                                   settings,
                                   folder_.work_of(job_, step_),
                                   kAnyEngine};
        return pretty_text(to_json(plan, improve(plan, monitor_)));
    }

    std::string cross_check() {
        const CrossCheckTask& check = job_.cross_check.value();
        RunSettings settings(Purpose::Balance, variant_, {parse_player_spec(variant_, check.engine)});
        settings.seed = seed_of(job_, step_);
        settings.pace.nodes = check.nodes;
        const std::array log{folder_.work_of(job_, step_) / "balance.jsonl.zst"};
        play_run(settings, {check.games, LogTarget{log.front()}}, monitor_);
        Json json{{"format", 1},
                  {"engine", short_name(settings.players.front(), check.engine)},
                  {"nodes", check.nodes},
                  {"balance", to_json(balance_from_logs(log, monitor_, check.games))["variants"].at(0)}};
        if (job_.wants(Task::Values, entrant_)) {
            ValuesPlan plan = values_plan({check.nodes});
            plan.player = settings.players.front();
            plan.games = check.games_for_values();
            json["values"] = values_and_trades(std::move(plan));
        }
        return pretty_text(json);
    }

    std::string make_book() {
        const Book book =
            grow_book({weights(), job_.book.value(), folder_.work_of(job_, step_), kAnyEngine}, monitor_);
        Json json{{"format", 1}, {"path", folder_of(job_, step_) / folder_.work_of(job_, step_).filename()}};
        json.update(to_json(book, Game(variant_), kUsualMainLines));
        json.erase("variant");  // a step serves its rules under any name
        return pretty_text(json);
    }

private:
    [[nodiscard]] ValuesPlan values_plan(const std::vector<std::uint64_t>& nodes) const {
        return {variant_, job_.values.value(),  folder_.work_of(job_, step_),
                nodes,    seed_of(job_, step_), kAnyEngine,
                weights()};
    }

    /// The trades share the calibration, and have games of their own.
    Json values_and_trades(ValuesPlan plan) {
        Valuation valuation = run_values(plan, monitor_);
        if (entrant_.trades.empty()) return to_json(valuation);
        for (const std::string& trade : entrant_.trades)
            plan.trades.push_back(parse_trade(variant_->rules(), trade));
        plan.games = games_for_trades(plan.games.value_or(plan.effort.fresh_games));
        const Valuation traded = run_values(plan, monitor_);
        for (std::size_t i = 0; i < traded.budgets.size(); ++i)
            valuation.budgets[i].trades = traded.budgets[i].trades;
        return to_json(valuation);
    }

    [[nodiscard]] Weights weights() const {
        if (job_.weights == WeightsChoice::Prior) return prior_weights(variant_);
        if (job_.weights == WeightsChoice::Default) return default_weights(variant_);
        return read_weights_file(
            variant_, folder_ / result_of(job_, tuning_step(job_, step_.entrant, step_.replicate)));
    }

    const Job& job_;
    const JobStep& step_;
    const JobFolder& folder_;
    Monitor& monitor_;
    const Entrant& entrant_;
    VariantPtr variant_;
};

}  // namespace

void do_step(const Job& job, const JobStep& step, const JobFolder& folder, Monitor& monitor) {
    constexpr std::array kByKind{&StepWork::value_pieces, &StepWork::make_book, &StepWork::race_changes,
                                 &StepWork::cross_check,  &StepWork::tune,      &StepWork::play};
    StepWork work(job, step, folder, monitor);
    const std::string result = (work.*kByKind[index(step.kind)])();
    write_text_file(folder / result_of(job, step), result);
}

}  // namespace fairylab
