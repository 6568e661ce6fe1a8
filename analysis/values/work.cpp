#include "analysis/values/work.hpp"

#include "analysis/values/calibration.hpp"
#include "analysis/values/exports.hpp"
#include "engine/edit/armies.hpp"
#include "engine/eval/weights_file.hpp"
#include "tuner/training/learning_plan.hpp"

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

/// The fresh games at each budget, if the effort's are `usual`.
std::uint64_t most_games(const ValuesPlan& plan, std::uint64_t usual) {
    return plan.games.value_or(plan.precision ? kMostEfforts * usual : usual);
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

/// Arrays in which both sides have the pieces in focus that the game's own array lacks, if there are any.
std::vector<Opening> arrays_with_guests(const ValuesPlan& plan) {
    constexpr int kArrays = 500;
    const Rules& rules = plan.variant->rules();
    const std::vector<PieceType> at_home = types_in_array(rules);
    Surplus guests(rules.pieces.size());
    for (const PieceType type : plan.focus) guests[index(type)] = std::ranges::count(at_home, type) == 0;
    if (std::ranges::count(guests, 1) == 0) return {};
    const ArrayMaker maker(plan.variant);
    Random random(seed_of_step(plan.seed, "guests"));
    std::vector<Opening> arrays;
    for (int drawn = 0; drawn < kArrays; ++drawn) {
        if (auto fen = maker.even(guests, random)) arrays.push_back({std::move(*fen)});
    }
    return arrays;
}

/// Plays what a log lacks, and visits those of its first `games` that were not forfeited.
void play_and_read(const jobs::Store& folder, const std::string& step, const RunSettings& settings,
                   std::uint64_t games, Monitor& monitor,
                   const std::function<void(const LoggedGame&)>& visit) {
    folder.play(step, settings, games, monitor);
    read_games(std::array{folder.log_of(step)}, monitor, [&](const LoggedGame& game) {
        if (game.record.index < games && !game.record.forfeited()) visit(game);
    });
}

}  // namespace

jobs::Claim calibration_claim(const ValuesPlan& plan) {
    return jobs::settings_claim(*plan.variant, {{"seed", plan.seed}, {"counts", to_json(plan.effort)}});
}

ValuesWork::ValuesWork(ValuesPlan plan, jobs::Store home, FirstWeights first_weights)
    : plan_(std::move(plan)),
      home_(std::move(home)),
      first_weights_(std::move(first_weights)),
      can_experiment_(has_exchangeable_armies(plan_.variant->rules())),
      designer_(plan_.variant) {
    const Rules& rules = plan_.variant->rules();
    units_of(rules);  // refuses now what the answer would
    if ((!plan_.trades.empty() || !plan_.focus.empty()) && !can_experiment_)
        refuse("the sides of {} play by different rules, so no experiment can give them each other's pieces",
               rules.name);
    designer_.design_for_trades(plan_.trades);
    const auto can_place = [&](PieceType type) { return designer_.can_place(type); };
    if (const auto misfit = std::ranges::find_if_not(plan_.focus, can_place); misfit != plan_.focus.end())
        refuse("no legal array of {} has room for an extra {}", rules.name, rules.piece(*misfit).name);
    can_experiment_ =
        can_experiment_ && (!plan_.trades.empty() || std::ranges::any_of(valued_types(rules), can_place));
    guest_arrays_ = arrays_with_guests(plan_);
}

std::uint64_t ValuesWork::scaled(std::uint64_t games, const Calibrated& state) const {
    return state.mean_plies > plan_.effort.usual_plies ? games * plan_.effort.usual_plies / state.mean_plies
                                                       : games;
}

std::uint64_t ValuesWork::share_of(std::uint64_t games, Method method) const {
    const std::uint64_t regression =
        plan_.trades.empty() && !plan_.player ? games * kMethodShares[Method::Regression] / 200 * 2 : 0;
    return method == Method::Regression ? regression : in_pairs(games - regression);
}

std::string ValuesWork::name_for(Method method) const {
    if (method == Method::Regression)
        return "regression" + (guest_arrays_.empty() ? "" : question_name(plan_));
    return (plan_.trades.empty() ? "imbalance" : "trade") + question_name(plan_);
}

/// Designs are stored, so that a machine or a release that would round otherwise can take the work up.
std::vector<Trial> ValuesWork::design(const std::string& step, const Belief& belief,
                                      std::span<const PieceType> focus, std::uint64_t games,
                                      Monitor& monitor) {
    std::vector<Trial> trials;
    const auto make = [&] {
        return pretty_text({{"format", jobs::kFolderFormat},
                            {"trials", to_json(designer_.design(belief, focus, games / 2))}});
    };
    const auto read = [&](const Json& stored) {
        check_format(stored, jobs::kFolderFormat);
        trials = trials_from_json(plan_.variant->rules(), list_field(stored, "trials"));
    };
    home_.keep(
        step + "-design.json", make, [&](const Path& file) { read_json_file(file, read); }, monitor);
    return trials;
}

void ValuesWork::calibrate(Calibrated& state, std::uint64_t round, Monitor& monitor) {
    const std::string step = fmt::format("calibration-{}", round);
    const std::uint64_t games = in_pairs(scaled(plan_.effort.games_a_round, state));
    RunSettings settings = jobs::self_play(Purpose::Imbalance, state.weights, seed_of_step(plan_.seed, step),
                                           plan_.effort.round_nodes);
    settings.openings.trials =
        design(step, state.belief, plan_.newcomer ? std::vector{*plan_.newcomer} : std::vector<PieceType>(),
               games, monitor);
    ImbalanceExperiment experiment(plan_.variant);
    Calibration calibration(state.weights);
    std::uint64_t plies = 0;
    play_and_read(home_, step, settings, games, monitor, [&](const LoggedGame& game) {
        experiment.add_game(game);
        calibration.add_game(game.record);
        plies += game.moves.size();
    });
    state.games += games;
    if (round == 1) state.mean_plies = plies / games;
    state.belief.learn(experiment);
    const auto shift = [&] { return weights_file_text(calibration.weights_for(state.belief), step); };
    state.weights = keep_weights(home_, plan_.variant, fmt::format("weights-{}.json", round), shift, monitor);
}

const ValuesWork::Calibrated& ValuesWork::calibrated(Monitor& monitor) {
    const std::scoped_lock turn(mutex_);
    if (calibrated_) return *calibrated_;
    home_.claim(calibration_claim(plan_), monitor);
    Calibrated state{keep_first_weights(home_, plan_.variant, first_weights_(), monitor)};
    for (std::uint64_t round = 1; can_experiment_ && round <= plan_.effort.rounds; ++round)
        calibrate(state, round, monitor);
    return calibrated_.emplace(std::move(state));
}

RunSettings ValuesWork::fresh_run(Method method, const std::string& step, std::uint64_t nodes,
                                  Monitor& monitor) {
    const Calibrated& state = calibrated(monitor);
    RunSettings settings =
        jobs::self_play(method == Method::Regression ? Purpose::Values : Purpose::Imbalance, state.weights,
                        seed_of_step(plan_.seed, step), nodes);
    if (plan_.player) settings.players = {*plan_.player};
    const std::scoped_lock turn(mutex_);
    if (method == Method::Regression) {
        settings.openings.starts = guest_arrays_;
    } else if (plan_.trades.empty()) {
        settings.openings.trials = design(name_for(method), state.belief, plan_.focus,
                                          share_of(scaled(plan_.effort.fresh_games, state), method), monitor);
    } else {
        settings.openings.trials = designer_.design_for_trades(plan_.trades);
    }
    return settings;
}

std::string ValuesWork::play_fresh(Method method, std::uint64_t nodes, ValueEstimator* estimator,
                                   Monitor& monitor) {
    const std::uint64_t usual = scaled(plan_.effort.fresh_games, calibrated(monitor));
    const std::uint64_t most = share_of(most_games(plan_, usual), method);
    if (most == 0) return "";
    if (method == Method::Imbalance && !has_exchangeable_armies(plan_.variant->rules()))
        return "the sides play by different rules and cannot exchange armies, so there is no imbalance "
               "experiment";
    if (method == Method::Imbalance && !can_experiment_)
        return "no legal array has armies that differ, so there is no imbalance experiment";

    const std::string step = fmt::format("{}-{}", name_for(method), nodes);
    const RunSettings settings = fresh_run(method, step, nodes, monitor);
    if (estimator == nullptr) {
        home_.play(step, settings, most, monitor);
        return "";
    }
    StoppingRule rule(plan_.precision.value_or(Precision()), method, plan_.focus, most);
    std::optional<std::uint64_t> games =
        plan_.precision ? std::min(most, in_pairs(share_of(usual, method))) : most;
    while (games) {
        if (!rule.shortfall().empty()) monitor.note(rule.shortfall());
        estimator->forget(method);
        play_and_read(home_, step, settings, *games, monitor,
                      [&](const LoggedGame& game) { estimator->add_game(game); });
        games = plan_.precision ? rule.next_look(estimator->values(plan_.trades)) : std::nullopt;
    }
    return rule.shortfall();
}

Valuation ValuesWork::answer(Monitor& monitor) {
    std::vector<Values> budgets;
    for (const std::uint64_t nodes : plan_.nodes) {
        ValueEstimator estimator(plan_.variant);
        const std::array shortfalls{play_fresh(Method::Imbalance, nodes, &estimator, monitor),
                                    play_fresh(Method::Regression, nodes, &estimator, monitor)};
        std::vector<std::string>& warnings = budgets.emplace_back(estimator.values(plan_.trades)).warnings;
        std::ranges::remove_copy(shortfalls, std::back_inserter(warnings), "");
        if (can_experiment_ && !has_equal_armies(plan_.variant->rules()))
            warnings.emplace_back(
                "the armies differ, so the experiment plays each against a copy of itself, and not against "
                "the other");
    }
    Valuation valuation(std::move(budgets));
    valuation.calibration_games = calibrated(monitor).games;
    return valuation;
}

void ValuesWork::publish(const Valuation& valuation, const jobs::Store& folder, Monitor& monitor) const {
    const std::string name = (plan_.trades.empty() ? "values" : "trade") + question_name(plan_);
    folder.write(name + ".json", pretty_text(to_json(valuation)), monitor);
    folder.write(name + ".csv", values_csv(valuation), monitor);
    if (plan_.trades.empty()) folder.write(name + ".ini", values_ini(valuation.main()), monitor);
}

jobs::Task ValuesWork::calibration_task() {
    jobs::Task task{.stem = home_ / "calibration",
                    .result = {home_ / "calibration.done.json"},
                    .games = plan_.effort.rounds * in_pairs(plan_.effort.games_a_round),
                    .nodes = plan_.effort.round_nodes};
    for (std::uint64_t round = 1; round <= plan_.effort.rounds; ++round) {
        task.work.insert(task.work.end(),
                         {jobs::whole_log(home_.log_of(fmt::format("calibration-{}", round)), 1),
                          {home_ / fmt::format("calibration-{}-design.json", round)},
                          {home_ / fmt::format("weights-{}.json", round)}});
    }
    task.run = [work = shared_from_this()](Monitor& monitor) {
        work->calibrated(monitor);
        return jobs::kDone;
    };
    return task;
}

jobs::Task ValuesWork::fresh_task(Method method, std::uint64_t nodes) {
    const std::string step = fmt::format("{}-{}", name_for(method), nodes);
    return {.stem = home_ / step,
            .result = {home_ / fmt::format("{}.done-{}.json", step,
                                           digest(compact_text(question_json(plan_))).substr(0, 8))},
            .work = {jobs::whole_log(home_.log_of(step), 1), {home_ / (name_for(method) + "-design.json")}},
            .games = share_of(most_games(plan_, plan_.effort.fresh_games), method),
            .nodes = nodes,
            .run = [work = shared_from_this(), method, nodes](Monitor& monitor) {
                // Only a precision needs to look at the games, to know when to stop.
                ValueEstimator estimator(work->plan_.variant);
                work->play_fresh(method, nodes, work->plan_.precision ? &estimator : nullptr, monitor);
                return jobs::kDone;
            }};
}

void ValuesWork::add_to(jobs::Plan& job, jobs::Selection needs) {
    const ValuesEffort& effort = plan_.effort;
    if (can_experiment_ && effort.rounds > 0) {
        needs = {job.add_shared(calibration_task(), "calibrate", needs)};
        job.summary.push_back(fmt::format("Calibration: {} rounds of {} games, at {} nodes a move",
                                          effort.rounds, effort.games_a_round, effort.round_nodes));
    }
    std::vector<Path> logs;
    for (const std::uint64_t nodes : plan_.nodes) {
        logs.clear();
        for (const Method method : {Method::Imbalance, Method::Regression}) {
            jobs::Task task = fresh_task(method, nodes);
            if (task.games == 0 || (method == Method::Imbalance && !can_experiment_)) continue;
            logs.push_back(task.work.front().path);
            job.add(std::move(task), needs);
        }
    }
    job.summary.push_back(fmt::format("Piece values: {} games at {} nodes a move{}",
                                      most_games(plan_, effort.fresh_games),
                                      jobs::counts_text(plan_.nodes, " and as many at "),
                                      plan_.precision ? ", or fewer once they are precise enough"
                                      : plan_.games   ? ""
                                                      : ", or fewer if they are long"));
    jobs::Subject& subject = job.subjects.front();
    subject.promises.push_back({"values", "piece values"});
    subject.games.insert(subject.games.end(), logs.rbegin(), logs.rend());
    job.so_far.push_back(
        {"The piece values",
         [logs, trades = words_field(question_json(plan_), "trades")](Monitor& monitor) mutable {
             std::erase_if(logs, [](const Path& log) { return jobs::games_in(log) == 0; });
             if (logs.empty()) return Json::object();
             return jobs::as_results("values", to_json(Valuation({values_from_logs(logs, monitor, trades)})));
         }});
}

}  // namespace fairylab
