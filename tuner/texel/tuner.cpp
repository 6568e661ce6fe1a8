#include "tuner/texel/tuner.hpp"

#include "stats/grouped_mean.hpp"
#include "support/json.hpp"
#include "tuner/texel/minimise.hpp"
#include "tuner/texel/objective.hpp"

namespace fairylab {
namespace {

/// These range from trusting the prior to trusting the games. Positions of one game are correlated, by an
/// amount that differs between variants, so held-out games choose among them.
constexpr std::array kShrinkages{16.0, 4.0, 1.0, 0.25, 0.06, 0.015};

Eigen::VectorXd fit(const Objective& objective, const Eigen::VectorXd& start, const Monitor& monitor) {
    const auto slope_at = [&](const Eigen::VectorXd& weights) {
        monitor.throw_if_stopped();
        return objective.at(weights);
    };
    return minimise(slope_at, start, objective.curvature(start));
}

/// The mean fall in the loss, with errors by game.
Finding gain_between(const Dataset& data, double search_share, const Eigen::VectorXd& before,
                     const Eigen::VectorXd& after) {
    const Loss loss(data, search_share);
    GroupedMean gain;
    for (std::size_t row = 0; row < data.size(); ++row)
        gain.add(data.label(row).group, loss.of_row(row, before) - loss.of_row(row, after));
    return gain.mean();
}

/// Whether the gain exceeds about one standard error. Validation games are few, and their noise overfits.
bool is_clear(const Finding& gain) {
    return gain.estimate && gain.estimate->value > (gain.estimate->high - gain.estimate->value) / 2;
}

void score_on_test_games(const Dataset& test, const Weights& prior, Tuning& tuning) {
    const Loss loss(test, 0);
    const Eigen::VectorXd before = to_vector(prior);
    const Eigen::VectorXd after = to_vector(tuning.weights);
    tuning.loss_before = loss.at(before).value / static_cast<double>(test.size());
    tuning.loss_after = loss.at(after).value / static_cast<double>(test.size());
    tuning.loss_gain = gain_between(test, 0, before, after);
}

}  // namespace

Tuning tune(const TuningData& data, const Weights& prior, double search_share, Monitor& monitor) {
    const std::uint64_t positions = data.positions();
    if (!data.is_enough()) {
        refuse(
            "{} games with {} quiet positions are too few to tune on and hold some out; it takes at least 10 "
            "different openings, and hundreds to learn much",
            data.games, positions);
    }

    const Loss training(data.training, search_share);
    const Loss validation(data.validation, search_share);
    Eigen::VectorXd best = to_vector(prior);

    double chosen = 0;
    monitor.begin("tuning", "fits", 0, 0);
    for (const double shrinkage : kShrinkages) {
        const Eigen::VectorXd fitted = fit({{training}, prior, shrinkage}, best, monitor);
        monitor.advance();
        if (chosen > 0 && !is_clear(gain_between(data.validation, search_share, best, fitted))) break;
        best = fitted;
        chosen = shrinkage;
    }
    best = fit({{training, validation}, prior, chosen}, best, monitor);
    monitor.advance();
    monitor.end();

    Tuning tuning{to_weights(data.variant, best).with_network(data.network), data.games, positions,
                  search_share, chosen};
    score_on_test_games(data.test, prior, tuning);
    return tuning;
}

Json to_json(const Tuning& tuning) {
    Json held_out{{"loss_before", tuning.loss_before}, {"loss_after", tuning.loss_after}};
    put(held_out, "gain", tuning.loss_gain);
    return {{"games", tuning.games},
            {"positions", tuning.positions},
            {"search_share", tuning.search_share},
            {"shrinkage", tuning.shrinkage},
            {"held_out", held_out}};
}

}  // namespace fairylab
