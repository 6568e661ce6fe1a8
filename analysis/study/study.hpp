#pragma once

#include "analysis/balance/comparison.hpp"
#include "analysis/effort.hpp"
#include "tuner/training/trainer.hpp"

namespace fairylab {

/// In a study's folder: its variant, defined in full.
inline constexpr const char* kStudyDefinition = "study.ini";

struct StudyPlan {
    VariantPtr variant;
    Effort effort;
    Path folder;
    std::uint64_t seed = kDefaultSeed;
    bool allow_other_engine = false;
    std::optional<Weights> first_weights{};  ///< nothing for the default ones
};

struct Study {
    std::vector<Round> rounds;
    Valuation values;
    Comparison balance;
    Book book;

    [[nodiscard]] std::uint64_t games() const;
};

/// Plays, tunes and plays again, then answers from fresh games with the weights frozen. Only the steps
/// and games that the folder lacks are done.
Study run_study(const StudyPlan& plan, Monitor& monitor);

Json to_json(const StudyPlan& plan, const Study& study);

}  // namespace fairylab
