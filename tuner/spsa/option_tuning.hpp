#pragma once

#include "selfplay/runs/match.hpp"
#include "stats/spsa.hpp"

namespace fairylab {

struct TunedOption {
    std::string name;
    Spsa::Axis axis;
};

/// Every search parameter, starting from the engine's own values.
std::vector<TunedOption> search_options(const BuiltinEngine& engine);

/// Reads `NAME=START,LOWEST,HIGHEST,STEP`, or for a search parameter of the built-in engine just `NAME`.
TunedOption parse_tuned_option(const PlayerSpec& player, std::string_view text);

struct OptionTuningPlan {
    RunSettings match;  ///< of the engine against itself
    std::vector<TunedOption> options;
    std::uint64_t pairs = 0;  ///< a folder may go on to more
    std::uint64_t check_games = 0;
    Path folder;
    bool allow_other_engine = false;
};

struct OptionTuning {
    std::uint64_t pairs;  ///< as planned, rounded up to a whole round
    std::vector<int> values;
    MatchScore gain;  ///< against the starting values, in fresh games
};

/// Tunes an engine's options by SPSA, on every thread of the current TBB arena. It resumes, and under
/// a node limit the thread count changes nothing.
OptionTuning tune_options(const OptionTuningPlan& wanted, Monitor& monitor);

Json to_json(const OptionTuningPlan& plan, const OptionTuning& tuning);

}  // namespace fairylab
