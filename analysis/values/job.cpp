#include "analysis/values/job.hpp"

#include "analysis/values/calibration.hpp"
#include "analysis/values/designer.hpp"
#include "analysis/values/exports.hpp"
#include "engine/edit/armies.hpp"
#include "engine/eval/weights_file.hpp"
#include "support/json.hpp"
#include "tuner/work_folder.hpp"

namespace fairylab {
namespace {

/// Of the fresh games, in percent.
constexpr ByMethod<std::uint64_t> kMethodShares{{35, 65}};

/// A precision that is still not reached with this many times the effort's games is given up.
constexpr std::uint64_t kMostEfforts = 10;

/// Rounded down to whole pairs, but at least one.
std::uint64_t in_pairs(std::uint64_t games) {
    return std::max<std::uint64_t>(games / 2, 1) * 2;
}

Json folder_settings(const ValuesPlan& plan) {
    return WorkFolder::settings_of(*plan.variant, {{"seed", plan.seed}, {"counts", to_json(plan.effort)}});
}

/// What sets this question's files apart from those of other questions in the folder.
std::string question_name(const ValuesPlan& plan) {
    const Rules& rules = plan.variant->rules();
    std::string name;
    for (const Surplus& trade : plan.trades) name += "-" + to_lower(trade_text(rules, trade));
    std::ranges::replace(name, ':', '_');
    if (plan.trades.empty() && !plan.focus.empty()) {
        name = "-";
        for (const PieceType type : std::set(plan.focus.begin(), plan.focus.end()))
            name += rules.piece(type).letter;
    }
    constexpr std::size_t kLongest = 60;
    return name.size() > kLongest ? "-" + digest(name) : name;
}

class ValuesJob {
public:
    ValuesJob(const ValuesPlan& plan, Designer& designer, Monitor& monitor)
        : plan_(plan),
          designer_(designer),
          monitor_(monitor),
          folder_(plan.folder, folder_settings(plan), monitor),
          weights_(folder_.first_weights(plan.variant, plan.first_weights)),
          belief_(weights_),
          can_experiment_(has_exchangeable_armies(plan.variant->rules()) &&
                          (!plan.trades.empty() ||
                           std::ranges::any_of(valued_types(plan.variant->rules()),
                                               [&](PieceType type) { return designer.can_place(type); }))) {}

    Valuation run() {
        for (std::uint64_t round = 1; can_experiment_ && round <= plan_.effort.rounds; ++round)
            calibrate(round);
        std::vector<Values> budgets;
        budgets.reserve(plan_.nodes.size());
        for (const std::uint64_t nodes : plan_.nodes) budgets.push_back(measure(nodes));
        Valuation valuation(std::move(budgets));
        valuation.calibration_games = calibration_games_;
        const std::string name = (plan_.trades.empty() ? "values" : "trade") + question_name(plan_);
        for (const char* ending : {".json", ".csv"})
            export_values(valuation, folder_ / (name + ending), monitor_);
        if (plan_.trades.empty()) export_values(valuation, folder_ / (name + ".ini"), monitor_);
        return valuation;
    }

private:
    [[nodiscard]] std::uint64_t scaled(std::uint64_t games) const {
        return mean_plies_ > plan_.effort.usual_plies ? games * plan_.effort.usual_plies / mean_plies_
                                                      : games;
    }

    /// Designs are stored, so that a machine or a release that would round otherwise can take the work up.
    std::vector<Trial> design(const std::string& step, std::span<const PieceType> focus,
                              std::uint64_t games) {
        const Path file = folder_ / (step + "-design.json");
        if (!exists(file)) {
            const std::vector<Trial> trials = designer_.design(belief_, focus, games / 2);
            folder_.write(file.filename(),
                          pretty_text({{"format", WorkFolder::kFormat}, {"trials", to_json(trials)}}));
        }
        const std::string text = read_text_file(file);
        return at_place(file.string(), [&] {
            const Json stored = parse_json(text);
            check_format(stored, WorkFolder::kFormat);
            return trials_from_json(plan_.variant->rules(), list_field(stored, "trials"));
        });
    }

    [[nodiscard]] RunSettings settings_for(Purpose purpose, const std::string& step,
                                           std::uint64_t nodes) const {
        RunSettings settings(purpose, plan_.variant, {builtin_player("builtin", weights_)});
        settings.seed = seed_of_step(plan_.seed, step);
        settings.pace.nodes = nodes;
        return settings;
    }

    void play(const std::string& step, const RunSettings& settings, std::uint64_t games,
              const std::function<void(const LoggedGame&)>& visit) {
        const auto run = std::make_shared<const LoggedRun>(run_record(settings));
        play_run(settings,
                 {games, LogTarget{folder_ / (step + ".jsonl.zst"), plan_.allow_other_engine}, step},
                 monitor_, [&](const GameRecord& record) {
                     if (!record.forfeited()) visit(LoggedGame(run, record));
                 });
    }

    void calibrate(std::uint64_t round) {
        const std::string step = fmt::format("calibration-{}", round);
        const std::uint64_t games = in_pairs(scaled(plan_.effort.games_a_round));
        RunSettings settings = settings_for(Purpose::Imbalance, step, plan_.effort.round_nodes);
        settings.openings.trials =
            design(step, plan_.newcomer ? std::vector{*plan_.newcomer} : std::vector<PieceType>(), games);
        ImbalanceExperiment experiment(plan_.variant);
        Calibration calibration(weights_);
        std::uint64_t plies = 0;
        play(step, settings, games, [&](const LoggedGame& game) {
            experiment.add_game(game);
            calibration.add_game(game.record);
            plies += game.moves.size();
        });
        calibration_games_ += games;
        if (round == 1) mean_plies_ = plies / games;
        belief_.learn(experiment);
        const std::string name = fmt::format("weights-{}.json", round);
        if (!exists(folder_ / name))
            folder_.write(name, weights_file_text(calibration.weights_for(belief_), step));
        weights_ = read_weights_file(plan_.variant, folder_ / name);
    }

    /// Arrays in which both sides have the pieces in focus that the game's own array lacks, if there are any.
    [[nodiscard]] std::vector<Opening> arrays_with_guests() const {
        constexpr int kArrays = 500;
        const Rules& rules = plan_.variant->rules();
        const std::vector<PieceType> at_home = types_in_array(rules);
        Surplus guests(rules.pieces.size());
        for (const PieceType type : plan_.focus) guests[index(type)] = std::ranges::count(at_home, type) == 0;
        if (std::ranges::count(guests, 1) == 0) return {};
        const ArrayMaker maker(plan_.variant);
        Random random(seed_of_step(plan_.seed, "guests"));
        std::vector<Opening> arrays;
        for (int drawn = 0; drawn < kArrays; ++drawn) {
            if (auto fen = maker.even(guests, random)) arrays.push_back({std::move(*fen)});
        }
        return arrays;
    }

    std::pair<std::string, RunSettings> fresh_run(Method method, std::uint64_t nodes) {
        if (method == Method::Regression) {
            std::vector<Opening> starts = arrays_with_guests();
            const std::string step =
                fmt::format("regression{}-{}", starts.empty() ? "" : question_name(plan_), nodes);
            RunSettings settings = settings_for(Purpose::Values, step, nodes);
            settings.openings.starts = std::move(starts);
            return {step, settings};
        }
        const std::string name = (plan_.trades.empty() ? "imbalance" : "trade") + question_name(plan_);
        const std::string step = fmt::format("{}-{}", name, nodes);
        RunSettings settings = settings_for(Purpose::Imbalance, step, nodes);
        settings.openings.trials =
            plan_.trades.empty()
                ? design(name, plan_.focus, share_of(scaled(plan_.effort.fresh_games), method))
                : designer_.design_for_trades(plan_.trades);
        return {step, settings};
    }

    [[nodiscard]] std::uint64_t share_of(std::uint64_t games, Method method) const {
        const std::uint64_t regression =
            plan_.trades.empty() && !plan_.player ? games * kMethodShares[Method::Regression] / 200 * 2 : 0;
        return method == Method::Regression ? regression : in_pairs(games - regression);
    }

    /// Returns a warning if it fell short of the plan.
    std::string play_fresh(Method method, std::uint64_t nodes, ValueEstimator& estimator) {
        const std::uint64_t usual = scaled(plan_.effort.fresh_games);
        const std::uint64_t most =
            share_of(plan_.games.value_or(plan_.precision ? kMostEfforts * usual : usual), method);
        if (most == 0) return "";
        if (method == Method::Imbalance && !has_exchangeable_armies(plan_.variant->rules()))
            return "the sides play by different rules and cannot exchange armies, so there is no imbalance "
                   "experiment";
        if (method == Method::Imbalance && !can_experiment_)
            return "no legal array has armies that differ, so there is no imbalance experiment";
        auto [step, settings] = fresh_run(method, nodes);
        if (plan_.player) settings.players = {*plan_.player};
        StoppingRule rule(plan_.precision.value_or(Precision()), method, plan_.focus, most);
        std::optional<std::uint64_t> games =
            plan_.precision ? std::min(most, in_pairs(share_of(usual, method))) : most;
        while (games) {
            if (!rule.shortfall().empty()) monitor_.note(rule.shortfall());
            estimator.forget(method);
            play(step, settings, *games, [&](const LoggedGame& game) { estimator.add_game(game); });
            games = plan_.precision ? rule.next_look(estimator.values(plan_.trades)) : std::nullopt;
        }
        return rule.shortfall();
    }

    Values measure(std::uint64_t nodes) {
        ValueEstimator estimator(plan_.variant);
        std::vector<std::string> shortfalls;
        for (const Method method : {Method::Imbalance, Method::Regression}) {
            if (auto shortfall = play_fresh(method, nodes, estimator); !shortfall.empty())
                shortfalls.push_back(std::move(shortfall));
        }
        if (can_experiment_ && !has_equal_armies(plan_.variant->rules()))
            shortfalls.emplace_back(
                "the armies differ, so the experiment plays each against a copy of itself, and not against "
                "the other");
        Values values = estimator.values(plan_.trades);
        values.warnings.insert(values.warnings.end(), shortfalls.begin(), shortfalls.end());
        return values;
    }

    const ValuesPlan& plan_;
    Designer& designer_;
    Monitor& monitor_;
    WorkFolder folder_;
    Weights weights_;
    Belief belief_;
    bool can_experiment_;
    std::uint64_t calibration_games_ = 0;
    std::uint64_t mean_plies_ = 0;
};

}  // namespace

Valuation run_values(const ValuesPlan& plan, Monitor& monitor) {
    // Whatever can be refused is, before the folder is touched.
    if ((!plan.trades.empty() || !plan.focus.empty()) && !has_exchangeable_armies(plan.variant->rules()))
        refuse("the sides of {} play by different rules, so no experiment can give them each other's men",
               plan.variant->name());
    Designer designer(plan.variant);
    designer.design_for_trades(plan.trades);
    for (const PieceType type : plan.focus) {
        if (!designer.can_place(type))
            refuse("no legal array of {} has room for an extra {}", plan.variant->name(),
                   plan.variant->rules().piece(type).name);
    }
    return ValuesJob(plan, designer, monitor).run();
}

}  // namespace fairylab
