#pragma once

#include "analysis/balance/comparison.hpp"
#include "analysis/effort.hpp"
#include "jobs/plan.hpp"
#include "tuner/training/training.hpp"

namespace fairylab {

/// The file in a study's folder that defines its variant in full.
inline constexpr const char* kStudyDefinition = "study.ini";

/// What `study` is asked for.
struct StudyPlan {
    VariantPtr variant;
    Effort effort;
    Path folder;
    std::uint64_t seed = kDefaultSeed;
    bool allow_other_engine = false;
    std::optional<Weights> first_weights{};  ///< nothing for the default ones
    std::vector<std::uint64_t>
        nodes{};  ///< the budgets of the answers, rising; empty for the effort's own or its ladder
};

struct Study {
    std::vector<Round> rounds;
    Valuation values;
    Comparison balance;
    Book book;
    std::optional<Training>
        training{};  ///< with the same rounds; nothing if the shipped weights served, or no gain was measured
    std::optional<Json> endings{};  ///< as `survey_endings` gives them, with the drawn games
    std::uint64_t other_games = 0;  ///< that trained the other engines, and that measured the depth

    [[nodiscard]] std::uint64_t games() const;
};

jobs::Plan plan_of(const StudyPlan& study);
/// Reads the record of such a plan.
StudyPlan study_in(const Json& record, const jobs::Store& store);

/// Plays, tunes and plays again, then answers from fresh games with the weights frozen. Only the steps
/// and games that the folder lacks are done.
Study run_study(const StudyPlan& plan, Monitor& monitor);

Json to_json(const StudyPlan& plan, const Study& study);

/// That document, in the form of results.json.
Json results_of_study(const Json& study);

}  // namespace fairylab
