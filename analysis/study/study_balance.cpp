#include "analysis/study/study_balance.hpp"

#include "analysis/balance/depth.hpp"
#include "analysis/balance/faults.hpp"
#include "analysis/balance/shipped_reference.hpp"
#include "engine/edit/armies.hpp"

namespace fairylab {
namespace {

/// Puts the first move's worth and the armies' difference on the scale of the piece values. The highest
/// budgets may have too few games to show what a pawn is worth, and then borrow that from a lower one.
void measure_in_pawns(Balance& balance, std::span<const Values> budgets) {
    const Values* ruler = nullptr;
    for (const Values& values : budgets) {
        if (values.nodes.size() == 1 && *values.nodes.begin() <= balance.pace.nodes &&
            (ruler == nullptr || values.logits_a_point.estimate))
            ruler = &values;
    }
    if (ruler == nullptr) return;
    Finding score = balance[Measure::WhiteScore];
    if (score.estimate && balance.first_mover == Color::Black) score = {score.estimate->complement()};
    if (auto& armies = balance.armies) {
        score = armies->first_mover_score;
        armies->white_army_in_pawns = score_in_points(armies->white_army_score, ruler->logits_a_point);
    }
    balance.edge_in_pawns = score_in_points(score, ruler->logits_a_point);
    balance.pawns_nodes = *ruler->nodes.begin();
}

}  // namespace

StudyBalance::StudyBalance(Settings settings, const jobs::Store& home, jobs::Plan& plan,
                           const jobs::Selection& needs)
    : settings_(std::move(settings)) {
    if (settings_.depth.games > 0) {
        depth_ = depth_task(home, settings_.depth, seed_of_step(settings_.seed, "depth"),
                            settings_.engines.front());
        plan.add(*depth_, needs);
    }
    const auto swapped =
        settings_.swaps_unequal_armies ? start_for_other_army(settings_.variant) : std::nullopt;
    std::vector<Path>& shown = plan.subjects.front().games;
    shown.clear();
    for (const Rung rung : settings_.rungs) {
        Logs& logs = logs_.emplace_back();
        if (swapped) logs.swapped = add_games("swapped", rung, {{*swapped}}, home, plan, needs);
        logs.usual = add_games("balance", rung, {}, home, plan, needs);
        shown.insert(shown.begin(), logs.usual.front());
    }
    plan.summary.push_back(fmt::format("Balance: {}{}", rungs_text(settings_.rungs),
                                       swapped ? ", and twice that as the armies are unequal" : ""));
    if (depth_) plan.summary.push_back(depth_summary(settings_.depth));
    plan.subjects.front().promises.push_back({"variants", "balance"});
}

std::vector<Path> StudyBalance::add_games(const std::string& start, Rung rung,
                                          const std::vector<Opening>& starts, const jobs::Store& home,
                                          jobs::Plan& plan, const jobs::Selection& needs) const {
    const std::string name =
        rung.nodes == settings_.usual_nodes ? start : fmt::format("{}-{}", start, rung.nodes);
    std::vector<Path> logs;
    for (std::uint64_t engine = settings_.engines.size(); engine-- > 0;) {
        const std::string step = step_of_engine(name, engine);
        const std::uint64_t games = games_of_engine(rung.games, engine, settings_.engines.size());
        if (games == 0) continue;
        const auto play = [=, weights = settings_.engines[engine],
                           seed = seed_of_step(settings_.seed, step)](Monitor& monitor) {
            RunSettings run = jobs::self_play(Purpose::Balance, weights(), seed, rung.nodes);
            run.openings.starts = starts;
            home.play(step, run, games, monitor);
            return jobs::kDone;
        };
        // The ladder and `--nodes` may ask one log for different counts.
        const std::string mark = settings_.depth.games > 0 ? fmt::format("done-{}", games) : "done";
        plan.add({.stem = home / step,
                  .result = {home / fmt::format("{}.{}.json", step, mark)},
                  .work = {jobs::whole_log(home.log_of(step), games, true)},
                  .games = games,
                  .nodes = rung.nodes,
                  .run = play},
                 needs);
        logs.insert(logs.begin(), home.log_of(step));
    }
    return logs;
}

Comparison StudyBalance::read(Monitor& monitor, std::span<const Values> values) const {
    const VariantPtr& variant = settings_.variant;
    std::vector<Balance> budgets;
    for (std::size_t step = 0; step < logs_.size(); ++step) {
        const Rung rung = settings_.rungs[step];
        const auto games_in = [&](std::span<const Path> logs) {
            std::vector<SampledGame> games;
            for (std::uint64_t engine = 0; engine < logs.size(); ++engine) {
                if (jobs::games_in(logs[engine]) == 0) continue;
                read_games(logs.subspan(engine, 1), monitor, [&](const LoggedGame& game) {
                    require_same_rules(*variant, game);
                    if (game.record.index < games_of_engine(rung.games, engine, settings_.engines.size()))
                        games.push_back({facts_of(variant, game.record), engine, game.group()});
                });
            }
            return games;
        };
        BalanceSample sample{games_in(logs_[step].usual), games_in(logs_[step].swapped)};
        if (sample.swapped.size() != sample.games.size()) sample.swapped.clear();
        if (sample.games.empty()) continue;
        measure_in_pawns(
            budgets.emplace_back(measure_balance(variant->rules(), {.nodes = rung.nodes}, sample)), values);
    }
    if (budgets.empty()) return Comparison({});
    find_faults(variant, budgets);
    if (!depth_) return Comparison({{{variant->name()}, budgets}});
    add_depth(*depth_, budgets);
    return Comparison({{{variant->name()}, budgets}, shipped_reference(budgets)});
}

}  // namespace fairylab
