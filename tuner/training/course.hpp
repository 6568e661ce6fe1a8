#pragma once

#include "jobs/plan.hpp"
#include "selfplay/runs/match.hpp"
#include "tuner/training/schedule.hpp"

/// Timed training: rounds of self-play, learning and a gate, which bring a network once the games can bear
/// one.
namespace fairylab {

/// Its self-play is shallow, since many games teach more than a few good ones.
inline constexpr std::uint64_t kCourseNodes = 150;
inline constexpr int kLongestCourse = 6'000'000;  ///< in seconds

struct CourseSettings {
    Weights first_weights;
    std::uint64_t seed = kDefaultSeed;
    std::uint64_t nodes = kCourseNodes;
    int seconds = 0;
};

struct CourseRound {
    int seconds = 0;  ///< of training, at its end
    std::uint64_t games = 0;
    int units = 0;  ///< of its candidate's network, for one side; 0 for none
    MatchScore gate{};
    /// The candidate against the weights that it replaced, in games that chose nothing; or nothing if it did
    /// not pass.
    std::optional<MatchScore> check{};
    Finding gain{};  ///< the sum of the checks so far, in Elo
};

struct Course {
    std::vector<CourseRound> rounds;

    [[nodiscard]] std::uint64_t games() const;
    /// The last round whose candidate passed, or null.
    [[nodiscard]] const CourseRound* best() const;
};

/// Adds the tasks to a plan, ahead of its other stages. The last is in no group, and its result is the best
/// weights.
std::size_t add_course(jobs::Plan& plan, const jobs::Store& home, const CourseSettings& settings);

/// The rounds that are done.
Course course_in(const jobs::Store& home, int seconds);

bool has_longer_course(const jobs::Store& home, int seconds);

/// Its `minutes`, `rounds` and `gain`.
Json to_json(const Course& course);

}  // namespace fairylab
