#include <cmath>

#include "cli/print/answers.hpp"
#include "cli/print/table.hpp"

namespace fairylab::cli {

std::string gain_text(const Training& training) {
    if (training.gain)
        return fmt::format("In {} fresh games: {}.\n", training.gain->games(),
                           verdict(training.gain->elo(), "the trained engine", "the one it began as"));
    const CourseRound* best = training.course ? training.course->best() : nullptr;
    if (best == nullptr)
        return fmt::format(
            "No tuned weights won their match, so the first ones stand; more {} might better them.\n",
            training.course ? "minutes" : "games");
    return fmt::format(
        "The steps of the training add up to {} Elo, {}.\nSuch a sum overstates the gain against other "
        "engines.\n",
        trim(finding_text(best->gain, {.decimals = 0, .with_sign = true})),
        best->units > 0 ? fmt::format("with a network of {} units", best->units)
                        : "without a network so far");
}

std::string curve_text(const Course& course) {
    constexpr double kLongestBar = 24;
    const auto elo_of = [](const CourseRound& round) {
        return std::max(round.gain.estimate.value_or(Estimate()).value, 0.0);
    };
    const double most = std::max(elo_of(std::ranges::max(course.rounds, {}, elo_of)), 1.0);
    std::vector<Row> rows{{"Minutes", "Games", "Units", "Gate", "Elo gained"}};
    for (const CourseRound& round : course.rounds) {
        rows.push_back({fmt::format("{:.4g}", round.seconds / 60.0), std::to_string(round.games),
                        round.units > 0 ? std::to_string(round.units) : "-",
                        round.check ? "passed" : "failed",
                        finding_text(round.gain, {.decimals = 0, .with_sign = true}),
                        std::string(std::lround(kLongestBar * elo_of(round) / most), '#')});
    }
    return table_text(rows);
}

}  // namespace fairylab::cli
